/* The table in fit's report: the parameters, the loss and the measures of fit, beside the
 * optimum's.
 */
#ifndef TEACH_RESULT_TABLE_H
#define TEACH_RESULT_TABLE_H

#include "study/run.h"

void result_table_write(const struct run *run, int digits, struct text *text);

#endif
