/* Seeded random numbers for property tests: `struct chance chance = {.state = SEED};` */
#ifndef SUPPORT_CHANCE_H
#define SUPPORT_CHANCE_H

#include <stdbool.h>
#include <stdint.h>

struct chance {
    uint64_t state;
};

uint64_t chance_bits(struct chance *chance);
int chance_integer(struct chance *chance, int lowest, int highest); /* both included */
double chance_real(struct chance *chance, double lowest, double highest);
bool chance_one_in(struct chance *chance, int count);

/* One element of an array. */
#define CHANCE_PICK(chance, array)                                                                 \
    ((array)[chance_bits(chance) % (sizeof(array) / sizeof((array)[0]))])

#endif
