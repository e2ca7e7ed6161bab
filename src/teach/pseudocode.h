/* The words of a listing. Every choice that affects a number shows in them. */
#ifndef TEACH_PSEUDOCODE_H
#define TEACH_PSEUDOCODE_H

#include "descent/machine.h"
#include "teach/marked.h"

/* Appends one line, without its number or indentation. */
void pseudocode_line(const struct program *program, int line, struct marked *out);

/* Appends the whole listing as numbered, indented plain text. */
void pseudocode_listing(const struct program *program, struct text *text);

#endif
