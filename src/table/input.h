/* A file or a pipe as numbered lines of valid UTF-8, whatever its encoding and line ends. */
#ifndef TABLE_INPUT_H
#define TABLE_INPUT_H

#include "base/error.h"
#include "base/progress.h"
#include "base/text.h"

#include <iconv.h>

enum { MAX_LINE_BYTES = 1 << 20, INPUT_BLOCK_BYTES = 1 << 13 };

struct input {
    const char *label; /* what messages call it */
    const struct progress *progress;
    struct error *error;
    bool failed; /* `error` says why */

    char *line;            /* the one last read */
    size_t number, length; /* of that line; the first is number 1 */
    bool is_ascii;

    int descriptor;
    size_t offset, size; /* the size is 0 for a pipe */
    struct text kept;    /* all that a pipe has given, since it gives each byte only once */
    bool is_drained;     /* the pipe has no more */

    char encoding[64]; /* empty for UTF-8, which needs no converter */
    iconv_t converter;
    char raw[INPUT_BLOCK_BYTES + 1];
    size_t unconverted; /* bytes at the start of `raw` */

    char converted[8 * INPUT_BLOCK_BYTES];
    char *next, *end; /* the UTF-8 that is still to be read, in one of those two blocks */
    bool ended;
};

/* `name` is a path, or "-" for standard input, and must outlive the input. `encoding` may be null.
   Call input_close whether or not this succeeds. */
bool input_open(struct input *input, const char *name, const char *encoding,
                const struct progress *progress, struct error *error);
void input_rewind(struct input *input);
void input_close(struct input *input);

/* Reads a line, without its end, into `line`, and returns it. Null at the end or on failure. */
const char *input_next_line(struct input *input);

/* Fails with the message "file:line: ", or "file: " if `line` is 0, and the rest. Returns false. */
bool input_fail(struct input *input, size_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
