/* Drives the real program through a pseudo-terminal, and reads its screen with libvterm.
   The screen moves on only inside terminal_read() and the waits. Rows and columns count from 0. */
#ifndef SUPPORT_TERMINAL_H
#define SUPPORT_TERMINAL_H

#include "support/process.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>
#include <termios.h>

/* Keys, as terminals send them. */
#define PRESS_UP "\033OA"
#define PRESS_DOWN "\033OB"
#define PRESS_RIGHT "\033OC"
#define PRESS_LEFT "\033OD"
#define PRESS_HOME "\033OH"
#define PRESS_END "\033OF"
#define PRESS_PAGE_UP "\033[5~"
#define PRESS_PAGE_DOWN "\033[6~"
#define PRESS_ENTER "\r"
#define PRESS_ESCAPE "\033[27u" /* a bare ESC with a key right behind it would be Alt */
#define PRESS_BACKSPACE "\177"
#define PRESS_CTRL_C "\003"
#define PRESS_CTRL_L "\014"
#define PRESS_CTRL_Z "\032"

struct terminal_setup {
    struct launch launch; /* TERM is xterm-256color unless the launch says otherwise */
    int columns, rows;    /* 0 for 80 and 24 */
    bool never_answers;   /* leaves the program's questions, such as ESC [ 5 n, unanswered */
};

struct terminal;

/* The program leads its own session, where the kernel ignores Ctrl-Z. */
struct terminal *terminal_start(struct terminal_setup setup);

/* Runs a line of sh with job control, such as "gdtutor; echo stopped; read line; fg". */
struct terminal *terminal_start_shell(const char *line);

void terminal_free(struct terminal *terminal); /* kills the program if it still runs */

/* START("--method", "bgd") opens gdtutor at 80x24 with these arguments; START(NULL) with none. */
#define START(...) terminal_start((struct terminal_setup){.launch.arguments = WORDS(__VA_ARGS__)})

void terminal_send(struct terminal *terminal, const char *keys);
void terminal_resize(struct terminal *terminal, int columns, int rows);
void terminal_signal(struct terminal *terminal, int number);
void terminal_hang_up(struct terminal *terminal);

/* Takes in at most `limit` bytes, waiting up to `seconds` for the first. Returns how many came. */
size_t terminal_read(struct terminal *terminal, size_t limit, double seconds);

/* The waits return false if the program closes the terminal first, or after 20 seconds. */
typedef bool terminal_condition(struct terminal *terminal, const void *context);
bool terminal_wait_until(struct terminal *terminal, terminal_condition *holds, const void *context);
bool terminal_wait_for(struct terminal *terminal, const char *text);
bool terminal_wait_for_no(struct terminal *terminal, const char *text);

/* Waits for an ESC [ 5 n later than the last key or resize. One follows each frame, or each part
   of a large one, and one comes before the first. */
bool terminal_wait_for_frame(struct terminal *terminal);

/* Waits for the screen to be cleared and painted again, as after a resize or Ctrl-L. */
bool terminal_wait_for_repaint(struct terminal *terminal);

/* Returns the status as `struct outcome` has it, or -1 if the program goes on running. */
int terminal_wait_for_exit(struct terminal *terminal);

/* UTF-8 without trailing blanks, each valid until the next call of the same function. The
   screen's rows end in newlines. */
const char *terminal_screen(struct terminal *terminal);
const char *terminal_row(struct terminal *terminal, int row);

enum { TERMINAL_DEFAULT_COLOR = -1, TERMINAL_RGB_COLOR = -2 };

struct terminal_cell {
    uint32_t character; /* a space where empty; 0 in the right half of a wide character */
    bool reverse, bold, underline;
    int foreground, background; /* a place in the palette, or one of the two above */
};

struct terminal_place {
    int row, column;
};

struct terminal_cell terminal_cell(const struct terminal *terminal, int row, int column);

/* Where `text` first starts on the screen; row -1 if it is not there. */
struct terminal_place terminal_find(struct terminal *terminal, const char *text);

/* What a program can change about its terminal, and must put back. */
struct terminal_state {
    struct termios modes;
    bool alternate_screen, cursor_hidden, mouse;
    struct terminal_place cursor;
};

struct terminal_state terminal_state(const struct terminal *terminal);
bool terminal_is_restored(const struct terminal *terminal); /* to how it was at the start */

/* Every byte that the program has written, and their number. */
const char *terminal_bytes(const struct terminal *terminal);
size_t terminal_byte_count(const struct terminal *terminal);

pid_t terminal_process(const struct terminal *terminal);

#endif
