/* Text with stretches marked by what they stand for, so that a screen can colour them. */
#ifndef TEACH_MARKED_H
#define TEACH_MARKED_H

#include "base/text.h"

enum role { ROLE_PLAIN, ROLE_A, ROLE_B, ROLE_ROW };

struct mark {
    size_t start, end; /* in bytes */
    enum role role;
    bool result;
};

enum { MARKED_MOST = 256 };

/* Starts as {0}. Add unmarked text straight to `text`. */
struct marked {
    struct text text;
    struct mark marks[MARKED_MOST];
    size_t count;
};

void marked_add(struct marked *marked, const char *string, enum role role, bool result);

/* The mark on a byte; a plain one if there is none. */
struct mark marked_at(const struct marked *marked, size_t offset);

#endif
