/* Expected figures are NumPy's. The shuffler's tests hold each library's shuffles and draws. */
#include "base/array.h"
#include "base/random.h"
#include "support/test.h"

#include <stdlib.h>

TEST(a_permutation_is_numpys)
{
    static const uint32_t expected[] = {8, 1, 5, 0, 7, 2, 9, 4, 3, 6};
    uint32_t order[LENGTH(expected)];
    random_permutation(42, order, LENGTH(order), NULL);
    ck_assert_mem_eq(order, expected, sizeof expected);
}

static bool count_and_refuse(void *reports, double done)
{
    (void)done;
    ++*(int *)reports;
    return false;
}

TEST(a_long_permutation_can_be_stopped_and_is_numpys_if_it_is_not)
{
    enum { COUNT = 300000 };
    uint32_t *order = malloc(COUNT * sizeof *order);
    int reports = 0;
    ck_assert(!random_permutation(0, order, COUNT, &(struct progress){count_and_refuse, &reports}));
    ck_assert_int_eq(reports, 1);
    ck_assert(random_permutation(0, order, COUNT, NULL));
    ck_assert_uint_eq(order[0], 112692);
    ck_assert_uint_eq(order[1], 19498);
    ck_assert_uint_eq(order[COUNT - 1], 117952);
    free(order);
}

TEST(uniform_numbers_are_numpys_to_the_last_bit)
{
    double values[400];
    random_uniform(3, -1, 1, values, LENGTH(values));
    ck_assert_double_eq(values[0], 0.10159580514915101);
    ck_assert_double_eq(values[1], 0.41629564523620965);
    ck_assert_double_eq(values[399], -0.011340848916417512);
    random_uniform(UINT32_MAX, 2, 7, values, 1);
    ck_assert_double_eq(values[0], 2.488160144970069);
}
