#include "data/matrix.h"

#include "base/array.h"
#include "base/language.h"
#include "base/number.h"
#include "base/random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

static const struct column *table_column(const struct matrix *matrix, size_t column)
{
    size_t y = matrix->table->features;
    bool swapped = matrix->preparation.swaps_x_and_y && (column == 0 || column == y);
    return &matrix->table->columns[swapped ? y - column : column];
}

/* As "area^2*rooms". A product's columns rise along its chain, so equal ones are neighbours. */
static const char *name_product(struct matrix *matrix, size_t feature)
{
    struct text name = {0};
    for (int at = (int)feature, power = 1; at >= 0; at = matrix->products[at].times, power++) {
        struct product product = matrix->products[at];
        if (product.times >= 0 && matrix->products[product.times].column == product.column)
            continue;
        text_format(&name, "%s%s", name.length ? "*" : "",
                    table_column(matrix, product.column)->name);
        if (power > 1)
            text_format(&name, "^%d", power);
        power = 0;
    }
    char *copy = arena_allocate(&matrix->arena, name.length + 1);
    if (copy)
        memcpy(copy, text_string(&name), name.length);
    text_free(&name);
    return copy;
}

/* The products of each degree, in the order of scikit-learn's PolynomialFeatures. */
static bool choose_features(struct matrix *matrix, struct error *error)
{
    size_t columns = matrix->table->features;
    size_t count = 0;
    for (; count < columns; count++)
        matrix->products[count] = (struct product){count, -1};
    for (size_t degree = 2, first = 0; degree <= matrix->preparation.degree; degree++) {
        size_t end = count;
        for (size_t column = 0; column < columns; column++) {
            for (size_t lower = first; lower < end; lower++) {
                if (matrix->products[lower].column < column)
                    continue;
                if (count == MATRIX_MOST_COLUMNS - 1)
                    return error_set(error, ERROR_USAGE,
                                     _("--degree %lu makes more than %zu features; use a lower "
                                       "degree, or choose fewer columns with --x"),
                                     (unsigned long)matrix->preparation.degree, count);
                matrix->products[count++] = (struct product){column, (int)lower};
            }
        }
        first = end;
    }
    matrix->features = count;
    for (size_t j = 0; j < count; j++)
        matrix->names[j] = name_product(matrix, j);
    matrix->names[count] = table_column(matrix, columns)->name;
    return !matrix->arena.failed || error_no_memory(error);
}

/* As scikit-learn's train_test_split. */
static bool split(struct matrix *matrix, const struct progress *progress, struct error *error)
{
    const struct preparation *preparation = &matrix->preparation;
    size_t rows = matrix->table->rows - preparation->skips_first_row;
    matrix->test_rows = (size_t)ceil(preparation->test * (double)rows);
    matrix->rows = rows - matrix->test_rows;
    if (matrix->rows == 0)
        return error_set(error, ERROR_USAGE,
                         _("--test %s leaves no row to train on; hold out a smaller share"),
                         number_short(preparation->test, 7).text);
    if (matrix->test_rows == 0)
        return true;
    matrix->shuffled = malloc(rows * sizeof *matrix->shuffled);
    if (!matrix->shuffled)
        return error_no_memory(error);
    return random_permutation((uint32_t)preparation->seed, matrix->shuffled, rows, progress) ||
           error_stopped(error);
}

/* The two values of y, in order. False if it has fewer or more. */
static bool find_classes(const struct matrix *matrix, double classes[2])
{
    const double *y = table_column(matrix, matrix->table->features)->values;
    classes[0] = classes[1] = y[0];
    for (size_t i = 1; i < matrix->table->rows; i++) {
        if (y[i] == classes[0] || y[i] == classes[1])
            continue;
        if (classes[0] != classes[1])
            return false;
        classes[y[i] > classes[0]] = y[i];
    }
    return classes[0] != classes[1];
}

static void fill_column(struct matrix *matrix, size_t first, size_t end, size_t j,
                        const double *classes)
{
    bool is_y = j == matrix->features;
    struct product product =
        is_y ? (struct product){matrix->table->features, -1} : matrix->products[j];
    const double *values = table_column(matrix, product.column)->values;
    double low = matrix->scalings[j].low;
    double high = matrix->scalings[j].high;
    for (size_t i = first; i < end; i++) {
        double *row = matrix->blocks + matrix_row_offset(matrix->features, i);
        double value = values[matrix_table_row(matrix, i)];
        if (product.times >= 0)
            value *= row[product.times * LANES];
        if (is_y && classes)
            value = value == classes[1];
        row[j * LANES] = value;
        if (i < matrix->rows) {
            low = MIN(low, value);
            high = MAX(high, value);
        }
    }
    matrix->scalings[j].low = low;
    matrix->scalings[j].high = high;
}

/* The last block is read whole, even if the rows end within it. */
static bool allocate(struct matrix *matrix, struct error *error)
{
    size_t block = LANES * (matrix->features + 1) * sizeof(double);
    size_t whole = (matrix->rows + matrix->test_rows) / LANES * block;
    void *blocks = NULL;
    if (posix_memalign(&blocks, CACHE_LINE, whole + block) != 0) {
        error_no_memory(error);
        return false;
    }
    memset((char *)blocks + whole, 0, block);
    matrix->blocks = blocks;
    return true;
}

static bool fill(struct matrix *matrix, const struct progress *progress, struct error *error)
{
    double classes[2];
    if (matrix->preparation.classes && !find_classes(matrix, classes))
        return error_set(error, ERROR_DATA,
                         _("%s: classification needs exactly two values in column \"%s\"; name "
                           "the class that is 1 with --positive"),
                         matrix->table->name, matrix->names[matrix->features]);
    for (size_t j = 0; j <= matrix->features; j++)
        matrix->scalings[j] = (struct scaling){.low = INFINITY, .high = -INFINITY};
    size_t rows = matrix->rows + matrix->test_rows;
    size_t stretch = MATRIX_ROWS_BETWEEN_REPORTS / 16; /* short enough to stay in the cache */
    for (size_t first = 0; first < rows; first += stretch) {
        if (!progress_report(progress, (double)first / (double)rows))
            return error_stopped(error);
        for (size_t j = 0; j <= matrix->features; j++)
            fill_column(matrix, first, MIN(rows, first + stretch), j,
                        matrix->preparation.classes ? classes : NULL);
    }
    return true;
}

static bool prepare(struct matrix *matrix, const struct progress *progress, struct error *error)
{
    struct progress_part part = {progress, 0, 2};
    struct progress half = progress_of_part(&part);
    if (!choose_features(matrix, error) || !split(matrix, &half, error) ||
        !allocate(matrix, error) || !fill(matrix, &half, error))
        return false;
    part.index = 1;
    return scaling_fit(matrix, &half, error);
}

struct matrix *matrix_new(const struct table *table, const struct preparation *preparation,
                          const struct progress *progress, struct error *error)
{
    struct matrix *matrix = malloc(sizeof *matrix);
    if (!matrix) {
        error_no_memory(error);
        return NULL;
    }
    *matrix = (struct matrix){
        table, *preparation, .rows = 1, .names = {""}, .scalings = {{.span = 1}}, .longest_row = 1};
    if (table ? prepare(matrix, progress, error) : allocate(matrix, error))
        return matrix;
    matrix_free(matrix);
    return NULL;
}

void matrix_free(struct matrix *matrix)
{
    if (!matrix)
        return;
    free(matrix->blocks);
    free(matrix->shuffled);
    arena_free(&matrix->arena);
    free(matrix);
}

bool matrix_prepared_alike(const struct preparation *one, const struct preparation *other)
{
    return one->scale == other->scale && (one->scale == SCALE_NONE || one->raw_y == other->raw_y) &&
           one->classes == other->classes && one->degree == other->degree &&
           one->test == other->test && (one->test == 0 || one->seed == other->seed) &&
           one->skips_first_row == other->skips_first_row &&
           one->swaps_x_and_y == other->swaps_x_and_y;
}

double matrix_y_mean(const struct matrix *matrix)
{
    double sum = 0;
    for (size_t row = 0; row < matrix->rows; row++)
        sum += matrix_value(matrix, row, matrix->features);
    return sum / (double)matrix->rows;
}

size_t matrix_table_row(const struct matrix *matrix, size_t row)
{
    if (matrix->shuffled)
        row = matrix->shuffled[row < matrix->rows ? matrix->test_rows + row : row - matrix->rows];
    return row + matrix->preparation.skips_first_row;
}

double matrix_table_value(const struct matrix *matrix, size_t row, size_t column)
{
    return table_column(matrix, column)->values[matrix_table_row(matrix, row)];
}

void matrix_prepare_point(const struct matrix *matrix, const double *real, double *features)
{
    for (size_t j = 0; j < matrix->features; j++) {
        struct product product = matrix->products[j];
        features[j] = real[product.column] * (product.times >= 0 ? features[product.times] : 1);
    }
    for (size_t j = 0; j < matrix->features; j++)
        features[j] = scaling_apply(&matrix->scalings[j], features[j]);
}

void matrix_class_name(const struct matrix *matrix, int class, struct text *text)
{
    char *const *names = matrix->table->classes;
    double values[2];
    if (names[class])
        text_add(text, names[class]);
    else if (names[1])
        text_format(text, _("not %s"), names[1]);
    else if (find_classes(matrix, values))
        text_add(text, number_short(values[class], NUMBER_MAX_DIGITS).text);
}

void matrix_gather(const struct matrix *matrix, struct selection rows, double *columns,
                   size_t spacing)
{
    size_t width = matrix->features + 1;
    size_t k = 0;
    if (!rows.order && rows.stride == 1 && rows.first % LANES == 0) {
        const lanes *block = (const lanes *)matrix_row(matrix, rows.first);
        for (; k + LANES <= rows.count; k += LANES)
            for (size_t j = 0; j < width; j++)
                *(lanes *)(columns + j * spacing + k) = *block++;
    }
    for (; k < rows.count; k++) {
        size_t place = rows.first + k * rows.stride;
        const double *row = matrix_row(matrix, rows.order ? rows.order[place] : place);
        for (size_t j = 0; j < width; j++)
            columns[j * spacing + k] = row[j * LANES];
    }
}
