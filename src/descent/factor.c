#include "descent/factor.h"

#include "base/array.h"

#include <float.h>
#include <math.h>

enum { WIDEST = MAX_FEATURES + 1, STRETCH_VALUES = 4096 };

/* Some rows, column after column, padded with zeros to a multiple of LANES. */
struct stretch {
    double values[STRETCH_VALUES];
    size_t length;
};

/* A value's distance from the first row, less `shift`, times `unit`. */
struct centring {
    double shift, unit;
};

static size_t rows_in_a_stretch(const struct problem *problem)
{
    return STRETCH_VALUES / (problem->features + 1) / LANES * LANES;
}

static void take_stretch(struct stretch *restrict stretch, const struct problem *problem,
                         size_t start, const struct centring *centrings)
{
    size_t count = MIN(rows_in_a_stretch(problem), problem->rows - start);
    size_t block_size = LANES * problem->parameters;
    stretch->length = (count + LANES - 1) / LANES * LANES;
    for (size_t j = 0; j < problem->parameters; j++) {
        double *column = stretch->values + j * stretch->length;
        const double *block = problem_row(problem, start) + j * LANES;
        double first = problem_value(problem, 0, j);
        struct centring centring = centrings[j];
        for (size_t i = 0; i < count; i += LANES, block += block_size)
            for (size_t lane = 0; lane < LANES; lane++)
                column[i + lane] = (block[lane] - first - centring.shift) * centring.unit;
        for (size_t i = count; i < stretch->length; i++)
            column[i] = 0;
    }
}

static double total(const double *values, size_t length)
{
    struct sum sum = {{0}};
    for (const double *end = values + length; values < end; values += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            sum.lanes[lane] += values[lane];
    return sum_total(&sum);
}

static double dot(const double *one, const double *other, size_t length)
{
    struct sum sum = {{0}};
    for (const double *end = one + length; one < end; one += LANES, other += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            sum.lanes[lane] += one[lane] * other[lane];
    return sum_total(&sum);
}

static void add_multiple(double *restrict to, double times, const double *restrict from,
                         size_t length)
{
    for (const double *end = to + length; to < end; to += LANES, from += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            to[lane] += times * from[lane];
}

/* Summed as distances from the first row, so that a constant column centres to exactly 0, and in
   short stretches, so that rounding does not pile up. The shifts become those mean distances,
   which have more digits to spare than the means do. */
static bool find_means(struct problem *problem, struct centring *centrings,
                       const struct progress *progress)
{
    long double totals[WIDEST] = {0};
    struct stretch stretch;
    for (size_t start = 0; start < problem->rows; start += rows_in_a_stretch(problem)) {
        if (!progress_report(progress, 0))
            return false;
        take_stretch(&stretch, problem, start, centrings);
        for (size_t j = 0; j < problem->parameters; j++)
            totals[j] += total(stretch.values + j * stretch.length, stretch.length);
    }
    for (size_t j = 0; j < problem->parameters; j++) {
        centrings[j].shift = (double)(totals[j] / (long double)problem->rows) / centrings[j].unit;
        problem->means[j] = problem_value(problem, 0, j) + centrings[j].shift;
    }
    return true;
}

/* Tall-skinny QR. With the stretch stacked under the triangle so far, one Householder reflection
   for each column moves that column's length up onto the diagonal. GSL can do this too, but takes
   longer over it than reading the file does. */
static void fold_in(struct problem *problem, struct stretch *stretch)
{
    size_t length = stretch->length;
    for (size_t j = 0; j < problem->parameters; j++) {
        double *row = problem->r[j];
        const double *column = stretch->values + j * length;
        double squares = dot(column, column, length);
        if (squares < DBL_MIN)
            continue;
        double old = row[j];
        double diagonal = -copysign(sqrt(old * old + squares), old);
        double head = old - diagonal; /* the mirror's normal is this, and then `column` */
        row[j] = diagonal;
        for (size_t k = j + 1; k < problem->parameters; k++) {
            double *later = stretch->values + k * length;
            double along = dot(column, later, length);
            double times = (row[k] + along / head) / diagonal;
            row[k] = (row[k] * old + along) / diagonal;
            add_multiple(later, times, column, length);
        }
    }
}

/* A power of two, so that it rounds nothing, that brings a column's range near 1, so that no
   square underflows. */
static double unit_of(const struct scaling *scaling)
{
    double range = (scaling->high - scaling->low) / scaling->span;
    return range > 0 ? ldexp(1, -ilogb(fmax(range, DBL_MIN))) : 1;
}

bool factor_rows(struct problem *problem, const struct progress *progress, struct error *error)
{
    struct centring centrings[WIDEST] = {0};
    for (size_t j = 0; j < problem->parameters; j++)
        centrings[j].unit = unit_of(&problem->scalings[j]);
    if (!find_means(problem, centrings, progress))
        return error_stopped(error);
    struct stretch stretch;
    for (size_t start = 0; start < problem->rows; start += rows_in_a_stretch(problem)) {
        if (!progress_report(progress, (double)start / (double)problem->rows))
            return error_stopped(error);
        take_stretch(&stretch, problem, start, centrings);
        fold_in(problem, &stretch);
    }
    for (size_t j = 0; j < problem->parameters; j++)
        for (size_t i = 0; i <= j; i++)
            problem->r[i][j] /= centrings[j].unit;
    return true;
}
