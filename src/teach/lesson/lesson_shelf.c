#include "teach/lesson/lesson_shelf.h"

#include "base/array.h"
#include "base/embedded.h"
#include "base/number.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static const char *const names[] = {"fog",  "by-hand", "bgd",      "sgd",       "minibatch", "race",
                                    "rate", "scaling", "momentum", "schedules", "minima"};

const char *shelf_name(size_t index)
{
    return index < LENGTH(names) ? names[index] : NULL;
}

/* The number of lessons if there is no such one. */
static size_t place_of(const char *name)
{
    double number = 0;
    number_parse(name, &number);
    size_t place = 0;
    while (place < LENGTH(names) && strcasecmp(name, names[place]) != 0 &&
           number != (double)place + 1)
        place++;
    return place;
}

static const struct embedded_file *embedded(const char *folder, const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "lessons/%s%s.lesson", folder, name);
    for (const struct embedded_file *file = embedded_files; file->path; file++)
        if (strcmp(file->path, path) == 0)
            return file;
    return NULL;
}

struct lesson *shelf_open_built_in(const char *name, const struct progress *progress,
                                   struct error *error)
{
    size_t place = place_of(name);
    const struct embedded_file *found = NULL;
    if (place < LENGTH(names) && language_chosen() == LANGUAGE_CHINESE)
        found = embedded("zh_CN/", names[place]);
    if (place < LENGTH(names) && !found)
        found = embedded("", names[place]);
    if (!found) {
        error_set(error, ERROR_DATA,
                  _("there is no lesson or file called \"%.200s\"; gdtutor lesson lists them"),
                  name);
        return NULL;
    }
    struct lesson_file file = {found->path, found->contents, strlen(found->contents), true};
    struct lesson *lesson = lesson_read(&file, progress, error);
    if (lesson) {
        text_add(&lesson->name, names[place]);
        lesson->next = shelf_name(place + 1);
    }
    return lesson;
}

/* Reads one byte past the limit, to tell whether the file goes over it. */
static bool read_file(const char *path, char *bytes, size_t *size, struct error *error)
{
    FILE *stream = fopen(path, "rb");
    if (stream)
        *size = fread(bytes, 1, LESSON_MOST_BYTES + 1, stream);
    bool read = stream && !ferror(stream);
    if (!read)
        error_set(error, ERROR_DATA, _("%.600s: cannot read the lesson: %s"), path,
                  strerror(errno));
    if (stream)
        fclose(stream);
    if (read && *size > LESSON_MOST_BYTES)
        return error_set(error, ERROR_DATA, _("%.600s: a lesson is at most %d KiB; split this one"),
                         path, LESSON_MOST_BYTES / 1024);
    return read;
}

struct lesson *shelf_open(const char *name, const struct progress *progress, struct error *error)
{
    struct stat status;
    bool exists = stat(name, &status) == 0;
    bool is_file = place_of(name) < LENGTH(names) ? exists && S_ISREG(status.st_mode)
                                                  : exists || strchr(name, '/');
    if (!is_file)
        return shelf_open_built_in(name, progress, error);

    char *bytes = malloc(LESSON_MOST_BYTES + 1);
    struct lesson_file file = {.path = name, .bytes = bytes};
    struct lesson *lesson = NULL;
    if (!bytes)
        error_no_memory(error);
    else if (read_file(name, bytes, &file.size, error))
        lesson = lesson_read(&file, progress, error);
    free(bytes);
    if (lesson)
        text_format(&lesson->name, "%s%s", *name == '-' ? "./" : "", name);
    return lesson;
}
