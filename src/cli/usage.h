/* The text of --help. */
#ifndef CLI_USAGE_H
#define CLI_USAGE_H

#include "base/text.h"
#include "cli/commands.h"

/* For the stepper it also lists the other commands. */
void usage_write(const struct command *command, struct text *text);

#endif
