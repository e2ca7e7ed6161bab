/* The Mersenne Twister MT19937, seeded as np.random.seed seeds it. GSL has one too, but a call for
   each number costs more than the update that the number is drawn for. */
#ifndef DESCENT_TWISTER_H
#define DESCENT_TWISTER_H

#include <stddef.h>
#include <stdint.h>

enum { TWISTER_WORDS = 624 };

/* A copy of this is enough to go on with the same numbers. */
struct twister_state {
    uint32_t words[TWISTER_WORDS];
    uint32_t used;
};

struct twister {
    struct twister_state state;
    uint32_t numbers[TWISTER_WORDS]; /* one from each word */
};

void twister_seed(struct twister *twister, uint32_t seed);
void twister_restore(struct twister *twister, const struct twister_state *state);

/* The next numbers: *count of them, from 1 to `most`. Valid until the next call. */
const uint32_t *twister_take(struct twister *twister, size_t most, size_t *count);

#endif
