/* The examples and the screens in the manual and the README, run through the program. */
#include "base/array.h"
#include "base/text.h"
#include "support/scratch.h"
#include "support/terminal.h"
#include "support/test.h"

#include <stdlib.h>

static const struct {
    const char *path;
    const char *lead; /* what comes before "gdtutor" on an example's line */
} documents[] = {
    {"man/gdtutor.1", ".Dl "},
    {"man/gdtutor.7", ".Dl "},
    {"README.md", ""},
};

/* Undoes the roff escapes that commands need. */
static void unescape(const char *line, struct text *command)
{
    for (; *line; line++) {
        bool quote = strncmp(line, "\\(aq", 4) == 0;
        if (quote)
            text_add(command, "'");
        else if (*line != '\\')
            text_add_bytes(command, line, 1);
        line += quote ? 3 : strncmp(line, "\\&", 2) == 0;
    }
}

TEST_EACH(every_example_works, LENGTH(documents))
{
    scratch_write("data.csv", "rooms,area,price\n1,30,1100\n3,70,2304\n2,59,1800\n");
    char *document = scratch_read_source(documents[_i].path);
    size_t lead = strlen(documents[_i].lead);
    int examples = 0;
    for (char *rest = document, *line; (line = strsep(&rest, "\n"));) {
        if (strncmp(line, documents[_i].lead, lead) != 0 ||
            strncmp(line + lead, "gdtutor ", 8) != 0)
            continue;
        struct text command = {0};
        text_add(&command, "exec </dev/null; ");
        unescape(line + lead, &command);
        struct outcome run = process_shell(text_string(&command));
        /* Some examples diverge, or are wrong, on purpose. */
        ck_assert_msg(run.status == 0 || run.status == 3 || run.status == 4, "%s: status %d: %s",
                      line, run.status, run.err);
        examples++;
        outcome_free(&run);
        text_free(&command);
    }
    ck_assert_int_gt(examples, 3);
    free(document);
}

/* A fenced block after the comment "<!-- screen: COMMAND -->" is that command's screen at 80x24,
   and one after "<!-- output: COMMAND -->" is part of what it prints. */
TEST_EACH(the_readmes_captures_are_true, 2)
{
    const char *label = _i ? "<!-- output: " : "<!-- screen: ";
    char *readme = scratch_read_source("README.md");
    int captures = 0;
    for (char *at = readme; (at = strstr(at, label)); captures++) {
        char *command = at + strlen(label);
        char *block = strstr(command, " -->\n```text\n");
        ck_assert_ptr_nonnull(block);
        *block = '\0';
        block += strlen(" -->\n```text\n");
        at = strstr(block, "```");
        *at++ = '\0';
        if (_i) {
            struct outcome run = process_shell(command);
            assert_contains(run.out, block);
            outcome_free(&run);
        } else {
            struct terminal *terminal = terminal_start((struct terminal_setup){
                .launch = {.program = "sh", .arguments = WORDS("-c", command)}});
            assert_shows(terminal, block);
            terminal_free(terminal);
        }
    }
    ck_assert_int_gt(captures, 0);
    free(readme);
}
