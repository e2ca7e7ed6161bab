#include "table/builtin.h"

#include "base/array.h"
#include "base/embedded.h"
#include "base/language.h"

#include <stdio.h>
#include <string.h>

static const struct builtin builtins[] = {
    {"houses", N_("The area and price of eight houses."), NULL},
    {"three", N_("Three made-up round points, for working by hand."), NULL},
    {"outlier", N_("Ten made-up points, one of them far from the line."), NULL},
    {"valley", N_("Made-up points far from x = 0: unscaled, a long narrow valley."), NULL},
    {"features", N_("Made-up house prices from area, rooms and age."), "price"},
    {"wave", N_("Made-up points on y = 2 sin(2x), for the sine model."), NULL},
    {"noisy", N_("300 made-up points scattered around a line."), NULL},
    {"exam", N_("Made-up hours of study and passes: two classes, one feature."), NULL},
    {"apart", N_("Two made-up classes that do not overlap, so they are separable."), NULL},
    {"admit", N_("Made-up marks and admissions: two classes, two features."), "admitted"},
    {"ring", N_("One made-up class inside another, for a curved boundary."), "inside"},
    {"xor", N_("The four rows of exclusive or, which need a hidden layer."), "y"},
    {"curve", N_("Twenty made-up points around a parabola, for overfitting."), NULL},
    {"decay", N_("Made-up points around y = 3 exp(-0.8x) + 1, for a typed model."), NULL},
};

size_t builtin_count(void)
{
    return LENGTH(builtins);
}

const struct builtin *builtin_at(size_t index)
{
    return &builtins[index];
}

const struct builtin *builtin_find(const char *name)
{
    for (size_t i = 0; i < LENGTH(builtins); i++)
        if (strcmp(builtins[i].name, name) == 0)
            return &builtins[i];
    return NULL;
}

const char *builtin_csv(const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "sets/%s.csv", name);
    for (const struct embedded_file *file = embedded_files; file->path; file++)
        if (strcmp(file->path, path) == 0)
            return file->contents;
    return NULL;
}
