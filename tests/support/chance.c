#include "support/chance.h"

/* SplitMix64, for which neighbouring seeds give unrelated streams. */
uint64_t chance_bits(struct chance *chance)
{
    uint64_t bits = chance->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

int chance_integer(struct chance *chance, int lowest, int highest)
{
    uint64_t count = (uint64_t)((int64_t)highest - lowest + 1);
    return (int)(lowest + (int64_t)(chance_bits(chance) % count));
}

double chance_real(struct chance *chance, double lowest, double highest)
{
    double fraction = (double)(chance_bits(chance) >> 11) * 0x1p-53;
    return lowest + fraction * (highest - lowest);
}

bool chance_one_in(struct chance *chance, int count)
{
    return chance_integer(chance, 1, count) == 1;
}
