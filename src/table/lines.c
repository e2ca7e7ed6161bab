#include "table/lines.h"

#include "base/array.h"
#include "base/language.h"
#include "base/limits.h"

#include <errno.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_BYTES = 1 << 16,
    RAW_BYTES = BLOCK_BYTES / 4, /* so that a converted block always fits */
    BUFFER_BYTES = MAX_LINE_BYTES + BLOCK_BYTES + 2,
    MAX_LINES = 3 * MAX_ROWS, /* ends an endless stream of blank lines or comments */
};

bool lines_open(struct lines *lines, struct input *input, const char *encoding,
                const struct progress *progress, struct error *error)
{
    *lines = (struct lines){.input = input, .progress = progress, .error = error};
    input_rewind(input);
    if (encoding && !input->builtin) {
        lines->converter = iconv_open("UTF-8", encoding);
        if ((intptr_t)lines->converter == -1)
            return error_set(error, ERROR_USAGE,
                             _("--encoding: '%s' is not known; try gbk, cp1252 or utf-16"),
                             encoding);
        lines->encoding = encoding;
    }
    lines->buffer = malloc(BUFFER_BYTES + RAW_BYTES);
    if (!lines->buffer)
        return error_no_memory(error);
    lines->raw = lines->buffer + BUFFER_BYTES;
    return true;
}

void lines_close(struct lines *lines)
{
    if (lines->encoding)
        iconv_close(lines->converter);
    free(lines->buffer);
}

bool lines_fail(struct lines *lines, size_t line, const char *format, ...)
{
    char message[sizeof lines->error->message];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    lines->failed = true;
    return error_set(lines->error, ERROR_DATA, "%s:%zu: %s", lines->input->label, line, message);
}

bool lines_fail_row_limit(struct lines *lines, size_t line)
{
    return lines_fail(lines, line, _("more than the limit of 10 million rows; use a part of them"));
}

/* `at` is the place in the buffer of the first byte that is not text. */
static bool fail_not_text(struct lines *lines, size_t at)
{
    size_t line = lines->number + 1;
    for (size_t i = 0; i < at; i++)
        line += lines->buffer[i] == '\n';
    return lines_fail(lines, line,
                      _("this is not %s text; name its encoding, as in --encoding gbk, cp1252 or "
                        "utf-16, or if it is a spreadsheet, save it as CSV"),
                      lines->encoding ? lines->encoding : "UTF-8");
}

static bool convert(struct lines *lines)
{
    char *in = lines->raw;
    char *out = lines->buffer + lines->filled;
    size_t room = BLOCK_BYTES;
    bool valid = iconv(lines->converter, &in, &lines->raw_count, &out, &room) != (size_t)-1 ||
                 (errno == EINVAL && !lines->ended); /* the block ends inside a character */
    memmove(lines->raw, in, lines->raw_count);
    lines->filled += BLOCK_BYTES - room;
    return valid || fail_not_text(lines, lines->filled);
}

static bool read_block(struct lines *lines)
{
    char *into = lines->encoding ? lines->raw + lines->raw_count : lines->buffer + lines->filled;
    size_t room = lines->encoding ? RAW_BYTES - lines->raw_count : BLOCK_BYTES;
    ssize_t count = input_read(lines->input, into, room, lines->progress, lines->error);
    lines->failed = count < 0;
    lines->ended = count == 0;
    if (lines->failed)
        return false;
    *(lines->encoding ? &lines->raw_count : &lines->filled) += (size_t)count;
    return !lines->encoding || convert(lines);
}

/* A '\r' with no '\n' after it ends a line too. The last byte must wait for its successor. */
static void mend_line_ends(char *at, char *end)
{
    while (at < end && (at = memchr(at, '\r', (size_t)(end - at))) && ++at < end)
        if (*at != '\n')
            at[-1] = '\n';
}

static bool check_utf8(struct lines *lines)
{
    enum { STRIDE = 64 };
    const char *end = lines->buffer + lines->whole;
    for (const char *at = lines->buffer; at < end;) {
        const char *stop = at + MIN(STRIDE, end - at);
        unsigned char bits = 0x80;
        if (stop - at == STRIDE) {
            bits = 0;
            for (int i = 0; i < STRIDE; i++)
                bits |= (unsigned char)at[i];
        }
        if (bits < 0x80)
            at = stop;
        while (at < stop) {
            const char *start = at;
            if (text_next(&at) == '?' && *start != '?')
                return fail_not_text(lines, (size_t)(start - lines->buffer));
        }
    }
    return true;
}

/* Reads on until the buffer holds at least one whole line. */
static bool read_whole_line(struct lines *lines)
{
    char *buffer = lines->buffer;
    while (!lines->whole && !lines->ended) {
        size_t from = lines->filled - (lines->filled > 0);
        if (!read_block(lines))
            return false;
        if (lines->ended && lines->filled > 0)
            buffer[lines->filled++] = '\n';
        mend_line_ends(buffer + from, buffer + lines->filled);
        const char *null = memchr(buffer + from, '\0', lines->filled - from);
        if (null)
            return fail_not_text(lines, (size_t)(null - buffer));
        const char *first_end = memchr(buffer + from, '\n', lines->filled - from);
        if ((first_end ? (size_t)(first_end - buffer) : lines->filled) > MAX_LINE_BYTES)
            return lines_fail(lines, lines->number + 1,
                              _("the line is longer than the limit of 1 MiB; "
                                "put each row on a line of its own"));
        if (first_end)
            for (lines->whole = lines->filled; buffer[lines->whole - 1] != '\n';)
                lines->whole--;
    }
    return lines->whole > 0;
}

static bool refill(struct lines *lines)
{
    if (lines->failed)
        return false;
    if (lines->number > MAX_LINES)
        return lines_fail(lines, lines->number,
                          _("too many lines for the limit of 10 million rows; use a part of it"));
    lines->filled -= lines->whole;
    memmove(lines->buffer, lines->buffer + lines->whole, lines->filled);
    lines->next = lines->whole = 0;
    return read_whole_line(lines) && check_utf8(lines);
}

bool lines_next(struct lines *lines, struct span *line)
{
    if (lines->next == lines->whole && !refill(lines))
        return false;
    const char *start = lines->buffer + lines->next;
    const char *end = memchr(start, '\n', lines->whole - lines->next);
    lines->next += (size_t)(end - start) + 1;
    lines->number++;
    /* A byte-order mark can open any line of files that were joined with cat. */
    if (*start == '\xef' && strncmp(start, "\xef\xbb\xbf", 3) == 0)
        start += 3;
    *line = (struct span){start, end - (end > start && end[-1] == '\r')};
    return true;
}
