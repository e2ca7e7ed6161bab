/* The data that the benchmark works on: noisy linear rows, written afresh for each run. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include <stddef.h>

struct workload {
    const char *name; /* rows x features; also the file's name */
    size_t rows, features;
};

enum { TEN_THOUSAND = 10000, MILLION = 1000000, WORKLOAD_COUNT = 8 };

extern const struct workload workloads[WORKLOAD_COUNT];

/* The file's name, once it has been written. Its last column is called y. */
const char *workload_file(const struct workload *workload);

/* What the program may hold in memory: three times the columns as doubles, and 10 MB. */
double workload_allowed_megabytes(const struct workload *workload);

#endif
