/* What the scripts in data/ compile into the program. */
#include "base/embedded.h"
#include "base/text.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/scratch.h"
#include "support/test.h"

#include <stdlib.h>

TEST(embedded_files_are_exact_copies)
{
    ck_assert_ptr_nonnull(embedded_files[0].path);
    for (const struct embedded_file *file = embedded_files; file->path; file++) {
        struct text path = {0};
        text_format(&path, "data/%s", file->path);
        char *contents = scratch_read_source(text_string(&path));
        ck_assert_str_eq(file->contents, contents);
        free(contents);
        text_free(&path);
    }
}

TEST(every_data_set_and_lesson_is_embedded_in_order)
{
    struct text paths = {0};
    for (const struct embedded_file *file = embedded_files; file->path; file++)
        text_format(&paths, "%s\n", file->path);
    setenv("source", path_of_source, 1);
    struct outcome found = process_shell("cd \"$source/data\" && find . -name '*.csv' -o "
                                         "-name '*.lesson' | cut -c 3- | LC_ALL=C sort");
    ck_assert_str_eq(text_string(&paths), found.out);
    outcome_free(&found);
    text_free(&paths);
}

TEST(only_finished_translations_are_compiled_in_strcmp_order)
{
    scratch_write("sample.po", "msgid \"\"\nmsgstr \"Language: zh_CN\\n\"\n\n"
                               "msgid \"a b?\"\nmsgstr \"甲\"\n"
                               "#, fuzzy, c-format\nmsgid \"doubtful\"\nmsgstr \"乙\"\n\n"
                               "msgid \"untranslated\"\nmsgstr \"\"\n\n"
                               "#, fuzzy\n#~ msgid \"obsolete\"\n#~ msgstr \"丙\"\n\n"
                               "msgid \"\"\n\"a\\n\"\n\"\\\"b\\\"\"\nmsgstr \"\"\n\"丁\"\n\n"
                               "msgid \"9\"\nmsgstr \"九\"\n\nmsgid \"10\"\nmsgstr \"十\"\n");
    setenv("source", path_of_source, 1);
    struct outcome outcome =
        process_shell("LC_ALL=C awk -f \"$source/data/translations.awk\" sample.po");
    assert_contains(outcome.out, "{\n"
                                 "{\"10\", \"十\"},\n"
                                 "{\"9\", \"九\"},\n"
                                 "{\"a\\n\\\"b\\\"\", \"丁\"},\n"
                                 "{\"a b\\?\", \"甲\"},\n"
                                 "{0, 0}};");
    assert_contains(outcome.out, "count = 4;");
    outcome_free(&outcome);
}
