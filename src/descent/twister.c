#include "descent/twister.h"

#include <string.h>

/* The constants are those of Matsumoto and Nishimura's definition. */
enum { MIDDLE_WORD = 397 };

void twister_seed(struct twister *twister, uint32_t seed)
{
    for (uint32_t i = 0; i < TWISTER_WORDS; i++) {
        twister->words[i] = seed;
        seed = 1812433253 * (seed ^ (seed >> 30)) + i + 1;
    }
    twister->used = TWISTER_WORDS;
}

/* With the new words laid after the old, this is one loop, which the compiler can vectorise. */
void twister_refill(struct twister *twister)
{
    uint32_t words[2 * TWISTER_WORDS];
    memcpy(words, twister->words, sizeof twister->words);
    for (int i = 0; i < TWISTER_WORDS; i++) {
        uint32_t joined = (words[i] & 0x80000000) | (words[i + 1] & 0x7fffffff);
        uint32_t twisted = (joined >> 1) ^ (joined & 1 ? 0x9908b0df : 0);
        words[i + TWISTER_WORDS] = words[i + MIDDLE_WORD] ^ twisted;
    }
    memcpy(twister->words, words + TWISTER_WORDS, sizeof twister->words);
    twister->used = 0;
}
