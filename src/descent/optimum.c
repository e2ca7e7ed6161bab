#include "descent/optimum.h"

#include <float.h>
#include <gsl/gsl_blas.h>
#include <gsl/gsl_eigen.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_linalg.h>
#include <math.h>

enum { WIDEST = MAX_FEATURES + 1 };

/* A direction in which the unit-length features vary less than this is no direction at all. */
#define COLLINEAR 1e-12

/* A result this small, beside the terms that it came from, is a rounded 0. */
#define NEGLIGIBLE 4e-15

static double column_length(const struct problem *problem, size_t column)
{
    gsl_vector_const_view values =
        gsl_vector_const_view_array_with_stride(&problem->r[0][column], WIDEST, column + 1);
    return gsl_blas_dnrm2(&values.vector);
}

/* By singular values, which also show when there are many best lines; this is then the one with
   the smallest standardised weights. */
static void solve_weights(struct problem *problem)
{
    size_t n = problem->features;
    double lengths[MAX_FEATURES];
    double u_values[MAX_FEATURES * MAX_FEATURES];
    double v_values[MAX_FEATURES * MAX_FEATURES];
    double singular[MAX_FEATURES];
    double scratch[MAX_FEATURES];
    for (size_t j = 0; j < n; j++) {
        double length = column_length(problem, j);
        lengths[j] = length > 0 ? length : 1;
        for (size_t i = 0; i < n; i++)
            u_values[i * n + j] = problem->r[i][j] / lengths[j];
    }
    gsl_matrix_view u = gsl_matrix_view_array(u_values, n, n);
    gsl_matrix_view v = gsl_matrix_view_array(v_values, n, n);
    gsl_vector_view s = gsl_vector_view_array(singular, n);
    gsl_vector_view work = gsl_vector_view_array(scratch, n);
    gsl_linalg_SV_decomp(&u.matrix, &v.matrix, &s.vector, &work.vector);

    struct optimum *optimum = &problem->optimum;
    double y_length = column_length(problem, n);
    double squares = problem->r[n][n] * problem->r[n][n];
    optimum->unique = true;
    for (size_t k = 0; k < n; k++) {
        double along = 0;
        for (size_t i = 0; i < n; i++)
            along += u_values[i * n + k] * problem->r[i][n];
        if (singular[k] > COLLINEAR) {
            for (size_t j = 0; j < n; j++)
                optimum->weights[j] += v_values[j * n + k] * along / singular[k];
        } else {
            optimum->unique = false;
        }
    }
    for (size_t j = 0; j < n; j++)
        optimum->weights[j] = fabs(optimum->weights[j]) <= NEGLIGIBLE * y_length
                                  ? 0
                                  : optimum->weights[j] / lengths[j];
    for (size_t i = 0; i < n && !optimum->unique; i++) {
        double left = problem->r[i][n];
        for (size_t j = i; j < n; j++)
            left -= problem->r[i][j] * optimum->weights[j];
        squares += left * left;
    }
    optimum->mean_square = squares / (double)problem->rows;
    problem->y_variance = y_length * y_length / (double)problem->rows;
    problem->y_size = sqrt(problem->y_variance + problem->means[n] * problem->means[n]);
}

/* The best line passes through the means. */
static void solve_intercept(struct problem *problem)
{
    size_t n = problem->features;
    struct optimum *optimum = &problem->optimum;
    double b = problem->means[n];
    double spread = sqrt(problem->y_variance);
    double size = fabs(b) + spread;
    const struct scaling *y = &problem->scalings[n];
    double real_size = size + fabs(y->offset / y->span);
    for (size_t j = 0; j < n; j++) {
        const struct scaling *x = &problem->scalings[j];
        double term = optimum->weights[j] * problem->means[j];
        b -= term;
        size += fabs(term);
        spread +=
            fabs(optimum->weights[j]) * column_length(problem, j) / sqrt((double)problem->rows);
        real_size += fabs(term) + fabs(optimum->weights[j] * (x->offset / x->span));
    }
    optimum->weights[n] = fabs(b) <= NEGLIGIBLE * size ? 0 : b;
    problem_unscale(problem, optimum->weights, optimum->real);
    if (fabs(optimum->real[n] / y->span) <= NEGLIGIBLE * real_size)
        optimum->real[n] = 0;
    /* A perfect fit leaves our rounding, and that of storing the file's numbers as doubles. */
    if (sqrt(optimum->mean_square) <= NEGLIGIBLE * spread + DBL_EPSILON / 2 * real_size)
        optimum->mean_square = 0;
}

/* The Hessian of the half loss is the mean of (x, 1) times its own transpose. */
static bool find_curvature(struct problem *problem)
{
    size_t n = problem->features;
    double hessian[WIDEST * WIDEST];
    double eigenvalues[WIDEST];
    for (size_t i = 0; i <= n; i++) {
        for (size_t j = 0; j <= n; j++) {
            double centred = 0;
            for (size_t k = 0; k < n && i < n && j < n; k++)
                centred += problem->r[k][i] * problem->r[k][j];
            hessian[i * (n + 1) + j] =
                centred / (double)problem->rows +
                (i < n ? problem->means[i] : 1) * (j < n ? problem->means[j] : 1);
        }
    }
    gsl_eigen_symm_workspace *workspace = gsl_eigen_symm_alloc(n + 1);
    if (!workspace)
        return false;
    gsl_matrix_view matrix = gsl_matrix_view_array(hessian, n + 1, n + 1);
    gsl_vector_view values = gsl_vector_view_array(eigenvalues, n + 1);
    gsl_eigen_symm(&matrix.matrix, &values.vector, workspace);
    gsl_eigen_symm_free(workspace);
    gsl_vector_minmax(&values.vector, &problem->optimum.flattest, &problem->optimum.steepest);
    return true;
}

bool optimum_solve(struct problem *problem, struct error *error)
{
    gsl_set_error_handler_off();
    solve_weights(problem);
    solve_intercept(problem);
    return find_curvature(problem) || error_no_memory(error);
}
