/* Rewrites a program's output in lower case, with every number as C writes it, and without what
   terminals, clocks and libraries put around the numbers. Lines stay where they are. */
#ifndef CHECK_PLAIN_TEXT_H
#define CHECK_PLAIN_TEXT_H

#include "base/text.h"

#define DIGITS "0123456789"

void plain_text(const char *text, struct text *plain);

#endif
