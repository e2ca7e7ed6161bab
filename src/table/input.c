#include "table/input.h"

#include "base/array.h"
#include "base/language.h"
#include "base/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_FILE_BYTES = 1 << 30,
    MAX_LINES = 3 * MAX_ROWS, /* ends an endless stream of blank lines or comments */
    WAIT_MILLISECONDS = 20,
};

bool input_fail(struct input *input, size_t line, const char *format, ...)
{
    char message[sizeof input->error->message];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    input->failed = true;
    if (line == 0)
        return error_set(input->error, ERROR_DATA, "%s: %s", input->label, message);
    return error_set(input->error, ERROR_DATA, "%s:%zu: %s", input->label, line, message);
}

bool input_open(struct input *input, const char *name, const char *encoding,
                const struct progress *progress, struct error *error)
{
    *input = (struct input){.progress = progress, .error = error};
    bool is_stdin = strcmp(name, "-") == 0;
    input->label = is_stdin ? _("standard input") : name;
    /* Without O_NONBLOCK, opening a named pipe waits for a writer and cannot be stopped. */
    input->descriptor = is_stdin ? dup(STDIN_FILENO) : open(name, O_RDONLY | O_NONBLOCK | O_NOCTTY);
    struct stat status;
    if (input->descriptor < 0 && errno == ENOENT)
        return input_fail(input, 0,
                          _("no such file or built-in data set; 'gdtutor data' lists the sets"));
    if (input->descriptor < 0 || fstat(input->descriptor, &status) != 0)
        return input_fail(input, 0, _("cannot be read: %s"), strerror(errno));
    /* Standard input may be a file of which someone else has read the start. */
    if (S_ISREG(status.st_mode) && lseek(input->descriptor, 0, SEEK_CUR) == 0)
        input->size = (size_t)MIN(status.st_size, MAX_FILE_BYTES + 1);
    if (encoding && (intptr_t)(input->converter = iconv_open("UTF-8", encoding)) == -1)
        return error_set(error, ERROR_USAGE,
                         _("--encoding: '%s' is not known; try gbk, cp1252 or utf-16"), encoding);
    snprintf(input->encoding, sizeof input->encoding, "%s", encoding ? encoding : "");
    return true;
}

void input_close(struct input *input)
{
    if (input->descriptor >= 0)
        close(input->descriptor);
    if (*input->encoding)
        iconv_close(input->converter);
    text_free(&input->kept);
    free(input->line);
}

void input_rewind(struct input *input)
{
    input->offset = input->number = input->unconverted = 0;
    input->next = input->end = NULL;
    input->failed = input->ended = false;
    if (*input->encoding)
        iconv(input->converter, NULL, NULL, NULL, NULL);
}

/* As read(2), except that a silent pipe soon gives EAGAIN. */
static ssize_t read_bytes(struct input *input, char *bytes, size_t room)
{
    if (input->size > 0)
        return pread(input->descriptor, bytes, room, (off_t)input->offset);
    size_t waiting = MIN(room, input->kept.length - input->offset);
    if (waiting > 0 || input->is_drained) {
        memcpy(bytes, text_string(&input->kept) + input->offset, waiting);
        return (ssize_t)waiting;
    }
    errno = EAGAIN;
    if (poll(&(struct pollfd){input->descriptor, POLLIN, 0}, 1, WAIT_MILLISECONDS) <= 0)
        return -1;
    ssize_t count = read(input->descriptor, bytes, room);
    if (count > 0)
        text_add_bytes(&input->kept, bytes, (size_t)count);
    input->is_drained = count == 0;
    return count;
}

/* Returns the length of the result. An invalid byte ends the input with a null, which is reported
   when its line is reached. */
static ssize_t convert_block(struct input *input, size_t count)
{
    char *in = input->raw;
    char *out = input->converted;
    size_t room = sizeof input->converted - 2;
    input->unconverted += count;
    bool valid = iconv(input->converter, &in, &input->unconverted, &out, &room) != (size_t)-1 ||
                 (errno == EINVAL && !input->ended); /* the block ends inside a character */
    memmove(input->raw, in, input->unconverted);
    if (!valid) {
        *out++ = '\0';
        input->ended = true;
    } else if (input->ended) {
        /* Some converters hold a letter back, in case an accent follows. */
        iconv(input->converter, NULL, NULL, &out, &room);
    }
    return out - input->converted;
}

/* It may succeed with an empty block. */
static bool read_block(struct input *input)
{
    if (MAX(input->size, input->offset) > MAX_FILE_BYTES)
        return input_fail(input, 0, _("larger than the limit of 1 GiB; use a part of it"));
    double done = input->size > 0 ? MIN(1, (double)input->offset / (double)input->size) : -1;
    if (!progress_report(input->progress, done))
        return error_stopped(input->error);
    ssize_t count =
        read_bytes(input, input->raw + input->unconverted, INPUT_BLOCK_BYTES - input->unconverted);
    if (count < 0)
        return errno == EINTR || errno == EAGAIN ||
               input_fail(input, 0, _("cannot be read: %s"), strerror(errno));
    input->offset += (size_t)count;
    input->ended = count == 0;
    input->next = *input->encoding ? input->converted : input->raw;
    input->end = input->next + (*input->encoding ? convert_block(input, (size_t)count) : count);
    *input->end = '\0';
    input->line = input->line ? input->line : malloc(MAX_LINE_BYTES + sizeof input->converted + 1);
    return (input->line && !input->kept.failed) || error_no_memory(input->error);
}

/* EOF at the end or on failure. */
static inline int peek_byte(struct input *input)
{
    while (input->next == input->end && !input->ended && !input->failed)
        input->failed = !read_block(input);
    return input->next == input->end || input->failed ? EOF : (unsigned char)*input->next;
}

const char *input_next_line(struct input *input)
{
    if (peek_byte(input) == EOF)
        return NULL;
    char *line = input->line;
    size_t length = 0;
    int byte;
    int bits = 0;
    while ((byte = peek_byte(input)) > 0 && byte != '\n' && byte != '\r' &&
           length <= MAX_LINE_BYTES) {
        /* Copy up to the next control character. The block ends in one, a null. */
        size_t count = 0;
        do
            bits |= (unsigned char)input->next[count++];
        while ((unsigned char)input->next[count] >= ' ');
        memcpy(line + length, input->next, count);
        length += count;
        input->next += count;
    }
    input->is_ascii = bits < 0x80;
    line[length] = '\0';
    input->next += byte != EOF;
    if (byte == '\r' && peek_byte(input) == '\n')
        input->next++;
    input->number++;
    if (input->failed)
        return NULL;
    if (length > MAX_LINE_BYTES)
        input_fail(input, input->number,
                   _("the line is longer than the limit of 1 MiB; "
                     "put each row on a line of its own"));
    else if (byte == '\0' || (!input->is_ascii && mbstowcs(NULL, line, 0) == (size_t)-1))
        input_fail(input, input->number,
                   _("this is not %s text; name its encoding, as in --encoding gbk, cp1252 or "
                     "utf-16, or if it is a spreadsheet, save it as CSV"),
                   *input->encoding ? input->encoding : "UTF-8");
    else if (input->number > MAX_LINES)
        input_fail(input, input->number,
                   _("too many lines for the limit of 10 million rows; use a part of it"));
    /* A byte-order mark can open any line of files that were joined with cat. */
    if (!input->is_ascii && strncmp(line, "\xef\xbb\xbf", 3) == 0)
        memmove(line, line + 3, (length -= 3) + 1);
    input->length = length;
    return input->failed ? NULL : line;
}
