/* The files of data/sets and data/lessons, compiled into the program. */
#ifndef BASE_EMBEDDED_H
#define BASE_EMBEDDED_H

struct embedded_file {
    const char *path; /* below data/, as in "sets/houses.csv" */
    const char *contents;
};

/* In the order of the Makefile's list, and ended by a null path. */
extern const struct embedded_file embedded_files[];

#endif
