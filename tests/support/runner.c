/* Runs every test, or those that the arguments name: a folder (base), a file (base/text) or a
   test. To debug one, set CK_FORK=no; to list them as they pass, CK_VERBOSITY=verbose. */
#include "base/language.h"
#include "support/process.h"
#include "support/scratch.h"
#include "support/test.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { SECONDS_FOR_A_TEST = 120, LONGEST_MESSAGE = 65536 };

/* Filled before main() starts, which is why it cannot be passed around. */
static struct test *first_test, **end_of_tests = &first_test;

void test_register(struct test *test, int repeats)
{
    test->repeats = repeats;
    *end_of_tests = test;
    end_of_tests = &test->next;
}

/* "../tests/base/text_test.c" gives "base/text_test.c". */
static const char *path_below_tests(const char *file)
{
    for (const char *found; (found = strstr(file, "tests/"));)
        file = found + strlen("tests/");
    return file;
}

static bool is_named(const struct test *test, const char *name)
{
    const char *path = path_below_tests(test->check.file);
    name = path_below_tests(name);
    size_t length = strlen(name);
    if (length == 0 || strncmp(path, name, length) != 0)
        return strcmp(test->check.name, name) == 0;
    const char *rest = path + length;
    return !*rest || *rest == '/' || rest[-1] == '/' || strcmp(rest, "_test.c") == 0;
}

static bool is_chosen(const struct test *test, char **names)
{
    for (char **name = names; *name; name++)
        if (is_named(test, *name))
            return true;
    return !*names;
}

static void enter_own_directory(void)
{
    char *directory = scratch_directory();
    ck_assert_int_eq(chdir(directory), 0);
    free(directory);
}

static Suite *chosen_tests(char **names)
{
    Suite *suite = suite_create("gdtutor");
    TCase *all = tcase_create("test");
    tcase_set_timeout(all, SECONDS_FOR_A_TEST);
    tcase_add_checked_fixture(all, enter_own_directory, NULL);
    for (const struct test *test = first_test; test; test = test->next)
        if (is_chosen(test, names))
            tcase_add_loop_test(all, &test->check, 0, test->repeats);
    suite_add_tcase(suite, all);
    return suite;
}

int main(int count, char **arguments)
{
    (void)count;
    char *directory = scratch_directory();
    process_empty_environment();
    setenv("TMPDIR", directory, 1); /* so that even a test that crashes leaves nothing behind */
    language_start();
    check_set_max_msg_size(LONGEST_MESSAGE);

    SRunner *runner = srunner_create(chosen_tests(arguments + 1));
    srunner_run_all(runner, CK_ENV);
    int run = srunner_ntests_run(runner), failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    scratch_remove(directory);
    free(directory);
    if (run == 0)
        fputs("No folder, file or test has that name.\n", stderr);
    return run > 0 && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
