/* The Mersenne Twister MT19937, seeded as np.random.seed seeds it. GSL has one too, but a call for
   each number costs more than the update that the number is drawn for. */
#ifndef DESCENT_TWISTER_H
#define DESCENT_TWISTER_H

#include <stdint.h>

enum { TWISTER_WORDS = 624 };

/* A plain value: a copy goes on with the same numbers. */
struct twister {
    uint32_t words[TWISTER_WORDS];
    uint32_t used;
};

void twister_seed(struct twister *twister, uint32_t seed);

/* Replaces the words, once all are used. */
void twister_refill(struct twister *twister);

/* The random number that a word gives. */
static inline uint32_t twister_number(uint32_t word)
{
    word ^= word >> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    return word ^ (word >> 18);
}

#endif
