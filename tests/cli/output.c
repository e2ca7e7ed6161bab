#include "cli/output.h"

#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

double output_number(const char *json, const char *key)
{
    char label[64];
    snprintf(label, sizeof label, "\"%s\": ", key);
    assert_contains(json, label);
    const char *start = strstr(json, label) + strlen(label);
    start += *start == '[';
    char *end = NULL;
    double number = strtod(start, &end);
    ck_assert_msg(end != start, "%s is no number in %s", key, json);
    return number;
}
