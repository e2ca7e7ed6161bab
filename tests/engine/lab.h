/* Tables and runs for the tests of the arithmetic, and ways to compare their states. */
#ifndef ENGINE_LAB_H
#define ENGINE_LAB_H

#include "study/run.h"
#include "support/chance.h"

/* A built-in set or a file, with y in its last column. */
struct dataset *lab_open(const char *name);

/* A table from an array of doubles, row by row: the features and then y. */
struct dataset *lab_table(size_t rows, size_t features, const void *cells);

/* Random rows around a plane. */
struct dataset *lab_random_table(struct chance *chance, size_t rows, size_t features);

/* `words` are as --run takes them: "method=bgd rate=0.1". */
struct settings lab_settings(const char *words);
struct run *lab_start(struct dataset *dataset, const struct settings *settings);
struct run *lab_run(struct dataset *dataset, const char *words);
struct run_outcome lab_fit(struct dataset *dataset, const char *words);

/* One of a setting's choices, but none that needs classes. */
const char *lab_random_choice(struct chance *chance, enum setting setting);

/* Any settings that suit the table, for a few epochs. Some overflow, and some stop early. */
struct settings lab_random_settings(struct chance *chance, const struct table *table);

/* A hash of every bit that a screen could show: the machine, `before` and the history. */
uint64_t lab_fingerprint(const struct run *run);

/* A reporter that says stop from its nth report on. */
struct progress lab_stop_after(int *reports);

#endif
