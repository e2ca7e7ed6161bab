#include "descent/model.h"

#include <math.h>

struct curve {
    double (*predict)(double a, double b, double x);
    double (*by_a)(double a, double b, double x, double p);
    double (*by_b)(double a, double b, double x, double p);
};

static double sine(double a, double b, double x)
{
    return a * sin(b * x);
}

static double sine_by_a(double a, double b, double x, double p)
{
    (void)a, (void)p;
    return sin(b * x);
}

static double sine_by_b(double a, double b, double x, double p)
{
    (void)p;
    return a * x * cos(b * x);
}

static double product(double a, double b, double x)
{
    return a * b * x;
}

static double product_by_a(double a, double b, double x, double p)
{
    (void)a, (void)p;
    return b * x;
}

static double product_by_b(double a, double b, double x, double p)
{
    (void)b, (void)p;
    return a * x;
}

static double sigmoid(double a, double b, double x)
{
    return 1 / (1 + exp(-(a * x + b)));
}

static double sigmoid_by_b(double a, double b, double x, double p)
{
    (void)a, (void)b, (void)x;
    return p * (1 - p);
}

static double sigmoid_by_a(double a, double b, double x, double p)
{
    return sigmoid_by_b(a, b, x, p) * x;
}

static const struct curve curves[] = {
    [MODEL_SINE] = {sine, sine_by_a, sine_by_b},
    [MODEL_PRODUCT] = {product, product_by_a, product_by_b},
    [MODEL_SIGMOID] = {sigmoid, sigmoid_by_a, sigmoid_by_b},
};

double model_curve(enum model model, const double *weights, double x)
{
    return curves[model].predict(weights[0], weights[1], x);
}

double model_curve_slope(enum model model, const double *weights, double x, double p, size_t j)
{
    return (j == 0 ? curves[model].by_a : curves[model].by_b)(weights[0], weights[1], x, p);
}
