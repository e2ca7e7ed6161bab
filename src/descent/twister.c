#include "descent/twister.h"

#include "base/array.h"

#include <string.h>

/* The constants are those of Matsumoto and Nishimura's definition. */
enum { MIDDLE_WORD = 397 };

void twister_seed(struct twister *twister, uint32_t seed)
{
    for (uint32_t i = 0; i < TWISTER_WORDS; i++) {
        twister->state.words[i] = seed;
        seed = 1812433253 * (seed ^ (seed >> 30)) + i + 1;
    }
    twister->state.used = TWISTER_WORDS;
}

/* With the new words laid after the old, this is one loop, which the compiler can vectorise. */
static void twist(struct twister_state *state)
{
    uint32_t words[2 * TWISTER_WORDS];
    memcpy(words, state->words, sizeof state->words);
    for (int i = 0; i < TWISTER_WORDS; i++) {
        uint32_t joined = (words[i] & 0x80000000) | (words[i + 1] & 0x7fffffff);
        uint32_t twisted = (joined >> 1) ^ (joined & 1 ? 0x9908b0df : 0);
        words[i + TWISTER_WORDS] = words[i + MIDDLE_WORD] ^ twisted;
    }
    memcpy(state->words, words + TWISTER_WORDS, sizeof state->words);
    state->used = 0;
}

static void temper(struct twister *twister)
{
    for (int i = 0; i < TWISTER_WORDS; i++) {
        uint32_t word = twister->state.words[i];
        word ^= word >> 11;
        word ^= (word << 7) & 0x9d2c5680;
        word ^= (word << 15) & 0xefc60000;
        twister->numbers[i] = word ^ (word >> 18);
    }
}

void twister_restore(struct twister *twister, const struct twister_state *state)
{
    twister->state = *state;
    temper(twister);
}

const uint32_t *twister_take(struct twister *twister, size_t most, size_t *count)
{
    struct twister_state *state = &twister->state;
    if (state->used == TWISTER_WORDS) {
        twist(state);
        temper(twister);
    }
    *count = MIN(most, TWISTER_WORDS - state->used);
    state->used += (uint32_t)*count;
    return twister->numbers + state->used - *count;
}
