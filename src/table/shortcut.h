/* The quick way through the rows that make up nearly all of a large file: full rows on one
   line, whose chosen cells are bare numerals. It reads each byte once, and stops at any other
   line, which the general reader then takes. */
#ifndef TABLE_SHORTCUT_H
#define TABLE_SHORTCUT_H

#include "table/pass.h"

/* Reads as many such rows as are ready and the table has room for. */
void shortcut_read_rows(struct pass *pass);

#endif
