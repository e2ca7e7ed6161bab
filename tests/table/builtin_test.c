#include "support/scratch.h"
#include "support/test.h"
#include "table/builtin.h"
#include "table/loading.h"

#include <sys/stat.h>

TEST(every_built_in_set_loads_whole_without_options)
{
    for (size_t i = 0; i < builtin_count(); i++) {
        const char *name = builtin_at(i)->name;
        size_t lines = 0;
        for (const char *at = builtin_csv(name); *at; at++)
            lines += *at == '\n';
        struct table *table = loading_succeeds((struct loading){.name = name});
        ck_assert_uint_eq(table->rows, lines - 1);
        ck_assert_str_eq(text_string(&table->notes), "");
        table_free(table);
    }
}

TEST(the_wave_is_twice_the_sine_of_twice_x)
{
    struct table *table = loading_succeeds((struct loading){.name = "wave"});
    for (size_t row = 0; row < 16; row++)
        assert_close(table->columns[1].values[row], 2 * sin((double)(row + 1) / 2), 1e-15);
    table_free(table);
}

TEST(features_predicts_price_unless_told_otherwise)
{
    struct table *table = loading_succeeds((struct loading){.name = "features", .x = "age"});
    ck_assert_str_eq(table->columns[1].name, "price");
    table_free(table);
}

TEST(a_file_wins_over_a_built_in_name_but_a_directory_does_not)
{
    loading_gives((struct loading){.name = scratch_write("houses", "a,b\n1,2\n")}, "a,b: 1,2",
                  NULL);
    ck_assert_int_eq(mkdir("three", 0700), 0);
    loading_gives((struct loading){.name = "three"}, "x,y: 1,2 2,3 3,7", NULL);
}
