/* Checks that screen tests share. */
#ifndef SCREEN_LOOKING_H
#define SCREEN_LOOKING_H

#include "support/terminal.h"
#include "support/test.h"

/* Sends keys, and waits for text. */
#define press_and_see(terminal, keys, text)                                                        \
    (terminal_send(terminal, keys), assert_shows(terminal, text))

/* Waits for text, and returns its first cell. */
struct terminal_cell looking_at(struct terminal *terminal, const char *text);

/* Quits, runs the command that the program leaves behind at the same size, and fails unless it
   shows the same screen. Frees the terminal. */
void looking_reopens_the_same(struct terminal *terminal, int columns, int rows);

#endif
