#include "teach/calculator.h"

#include "base/array.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    double (*apply)(double);
} functions[] = {{"sin", sin}, {"cos", cos}, {"exp", exp}, {"sqrt", sqrt}, {"floor", floor}};

bool calculator_knows(const char *name, size_t length)
{
    for (size_t i = 0; i < LENGTH(functions); i++)
        if (strlen(functions[i].name) == length && strncmp(name, functions[i].name, length) == 0)
            return true;
    return length == 2 && strncmp(name, "pi", length) == 0;
}

static bool take(const char **at, const char *word)
{
    *at += strspn(*at, " ");
    bool found = strncmp(*at, word, strlen(word)) == 0;
    *at += found ? strlen(word) : 0;
    return found;
}

static double read_sum(const char **at);

static double read_operand(const char **at)
{
    for (size_t i = 0; i < LENGTH(functions); i++)
        if (take(at, functions[i].name))
            return functions[i].apply(read_operand(at));
    if (take(at, "pi"))
        return M_PI;
    if (take(at, "(")) {
        double value = read_sum(at);
        return take(at, ")") ? value : (double)NAN;
    }
    char *end = NULL;
    double value = strtod(*at, &end);
    value = end == *at ? (double)NAN : value;
    *at = end;
    return value;
}

static double read_power(const char **at)
{
    if (take(at, "-"))
        return -read_power(at);
    double base = read_operand(at);
    return take(at, "^") ? pow(base, read_power(at)) : base;
}

static double read_product(const char **at)
{
    for (double value = read_power(at);;) {
        if (take(at, "*"))
            value *= read_power(at);
        else if (take(at, "/"))
            value /= read_power(at);
        else
            return value;
    }
}

static double read_sum(const char **at)
{
    for (double value = read_product(at);;) {
        if (take(at, "+"))
            value += read_product(at);
        else if (take(at, "-"))
            value -= read_product(at);
        else
            return value;
    }
}

double calculator_evaluate(const char *expression)
{
    double value = read_sum(&expression);
    return *expression ? (double)NAN : value;
}
