/* An input as numbered lines of valid UTF-8, whatever its encoding and line ends. */
#ifndef TABLE_LINES_H
#define TABLE_LINES_H

#include "table/input.h"
#include "table/span.h"

#include <iconv.h>

enum { MAX_LINE_BYTES = 1 << 20 };

struct lines {
    struct input *input;
    const struct progress *progress;
    struct error *error;
    bool failed;   /* `error` says why */
    size_t number; /* of the line last handed out, from 1 */

    /* buffer[next .. whole) is checked lines, each ended by '\n'; [whole .. filled) is the start
       of another. */
    char *buffer;
    size_t next, whole, filled;
    bool ended;

    const char *encoding; /* null for UTF-8, which needs no converter */
    iconv_t converter;
    char *raw;
    size_t raw_count;
};

/* Starts from the input's first byte. Call lines_close whether or not this succeeds. */
bool lines_open(struct lines *lines, struct input *input, const char *encoding,
                const struct progress *progress, struct error *error);
void lines_close(struct lines *lines);

/* The next line, without its end, valid until the next call. False at the end or on failure. */
bool lines_next(struct lines *lines, struct span *line);

/* The whole lines that are ready, with their ends, for a caller that finds the ends itself. */
static inline struct span lines_ahead(const struct lines *lines)
{
    return (struct span){lines->buffer + lines->next, lines->buffer + lines->whole};
}

/* Passes over `count` of the lines ahead, which end at `next`. */
static inline void lines_skip(struct lines *lines, size_t count, const char *next)
{
    lines->number += count;
    lines->next = (size_t)(next - lines->buffer);
}

/* Fails with the message "file:line: " and the rest. Returns false. */
bool lines_fail(struct lines *lines, size_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool lines_fail_row_limit(struct lines *lines, size_t line);

#endif
