/* The length of an array, and the smaller or larger of two values. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* These evaluate their arguments twice. */
#define MIN(one, other) ((one) < (other) ? (one) : (other))
#define MAX(one, other) ((one) > (other) ? (one) : (other))
#define CLAMP(value, low, high) MAX(low, MIN(value, high))

#endif
