/* Four doubles that are worked on at once. A sum over a batch is kept in four lanes, and the row
   at place k goes into lane k mod 4, so stepping and vector code add in the same order. */
#ifndef BASE_LANES_H
#define BASE_LANES_H

enum { LANES = 4 };

/* May stand for any four doubles in a row. */
typedef double lanes __attribute__((vector_size(LANES * sizeof(double)), aligned(8), may_alias));

/* The same for two, which any processor can pass to a function in one register. */
typedef double two_lanes __attribute__((vector_size(2 * sizeof(double))));

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE double lanes_total(const double *sum)
{
    return (sum[0] + sum[1]) + (sum[2] + sum[3]);
}

/* AVX2 holds four lanes in one register. It has no fused multiply-add, so no result changes.
   On other processors, a function WITH_AVX2 is an ordinary one, and is always used. */
#ifdef __x86_64__
#define WITH_AVX2 __attribute__((target("avx2")))
#define HAS_AVX2 __builtin_cpu_supports("avx2")
#else
#define WITH_AVX2
#define HAS_AVX2 1
#endif

#endif
