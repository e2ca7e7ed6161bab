/* Reading numbers out of what the program prints. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

/* The number, or a list's first number, of the first such key in JSON. */
double output_number(const char *json, const char *key);

#endif
