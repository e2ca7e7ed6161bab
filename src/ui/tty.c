#define NCURSES_WIDECHAR 1

#include "ui/tty.h"

#include "base/array.h"
#include "plot/palette.h"
#include "ui/keys.h"

#include <curses.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

enum { ESCAPE_MILLISECONDS = 25, SEQUENCE_MILLISECONDS = 200, WIDEST = 1000, TALLEST = 500 };

static const int watched[] = {SIGHUP, SIGTERM, SIGQUIT, SIGINT, SIGTSTP, SIGCONT, SIGWINCH};

static volatile sig_atomic_t caught[NSIG];

struct tty {
    SCREEN *screen;
    FILE *keyboard;
    sigset_t old_mask;
    struct sigaction old_actions[LENGTH(watched)];
    struct look look;
    bool shows_utf8;
    bool pair_ready[INK_COUNT * (SHADE_COUNT + 1) + 1];
    struct canvas shown;
};

static void note_signal(int number)
{
    caught[number] = 1;
}

/* The signals stay blocked except inside ppoll, so none can slip in between a check and a wait.
   Curses leaves alone the signals that already have a handler. */
static void watch_signals(struct tty *tty)
{
    sigset_t blocked;
    sigemptyset(&blocked);
    for (size_t i = 0; i < LENGTH(watched); i++) {
        sigaddset(&blocked, watched[i]);
        sigaction(watched[i], &(struct sigaction){.sa_handler = note_signal}, &tty->old_actions[i]);
    }
    sigprocmask(SIG_BLOCK, &blocked, &tty->old_mask);
}

static void enter_modes(const struct tty *tty)
{
    cbreak();
    noecho();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    leaveok(stdscr, TRUE);
    typeahead(-1);
    set_escdelay(ESCAPE_MILLISECONDS);
    curs_set(0);
    /* With flow control on, a stray Ctrl-S looks like a frozen program. */
    struct termios modes;
    if (tcgetattr(fileno(tty->keyboard), &modes) == 0) {
        modes.c_iflag &= ~(tcflag_t)IXON;
        tcsetattr(fileno(tty->keyboard), TCSANOW, &modes);
        def_prog_mode();
    }
}

static void choose_look(struct tty *tty, const struct settings *settings)
{
    const char *no_color = getenv("NO_COLOR");
    bool colour = !settings->no_color && !(no_color && *no_color) && has_colors() &&
                  start_color() == OK && use_default_colors() == OK;
    bool utf8 = language_terminal_is_utf8();
    tty->shows_utf8 = utf8 || language_chosen() != LANGUAGE_ENGLISH || settings->braille;
    tty->look = (struct look){
        .unicode = utf8 && !settings->ascii,
        .braille = settings->braille && !settings->ascii,
        .colour = colour,
        .shades = colour && COLORS == 256 && COLOR_PAIRS >= (int)LENGTH(tty->pair_ready),
        .digits = (int)settings->digits,
    };
}

struct tty *tty_open(const struct settings *settings, struct look *look)
{
    const char *type = getenv("TERM");
    struct tty *tty = isatty(STDOUT_FILENO) && type && *type ? calloc(1, sizeof *tty) : NULL;
    if (!tty)
        return NULL;
    watch_signals(tty);
    tty->keyboard = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "re");
    use_tioctl(TRUE);
    if (tty->keyboard)
        tty->screen = newterm(type, stdout, tty->keyboard);
    /* New terminals that a server has not heard of all speak xterm. */
    if (tty->keyboard && !tty->screen)
        tty->screen = newterm("xterm-256color", stdout, tty->keyboard);
    if (!tty->screen || !tigetstr("cup")) {
        tty_close(tty);
        return NULL;
    }
    enter_modes(tty);
    choose_look(tty, settings);
    *look = tty->look;
    return tty;
}

void tty_close(struct tty *tty)
{
    if (tty->screen) {
        endwin();
        delscreen(tty->screen);
    }
    if (tty->keyboard && tty->keyboard != stdin)
        fclose(tty->keyboard);
    for (size_t i = 0; i < LENGTH(watched); i++)
        sigaction(watched[i], &tty->old_actions[i], NULL);
    sigprocmask(SIG_SETMASK, &tty->old_mask, NULL);
    canvas_free(&tty->shown);
    free(tty);
}

void tty_size(const struct tty *tty, int *width, int *height)
{
    (void)tty;
    *width = MIN(COLS, WIDEST);
    *height = MIN(LINES, TALLEST);
}

static short pair_of(struct tty *tty, struct style style)
{
    if (!tty->look.colour)
        return 0;
    int shade = tty->look.shades ? style.shade : 0;
    short pair = (short)(1 + shade * INK_COUNT + (int)style.ink);
    if (!tty->pair_ready[pair]) {
        struct colours colours = palette_colours(style.ink, shade, tty->look.shades);
        init_pair(pair, colours.foreground, colours.background);
        tty->pair_ready[pair] = true;
    }
    return pair;
}

static void paint_cell(struct tty *tty, int x, int y, struct cell cell)
{
    if (!tty->shows_utf8)
        cell = (struct cell){
            {cell.characters[0] > 0 && cell.characters[0] < 0x7f ? cell.characters[0] : '?'},
            cell.style};
    if (!cell.characters[0])
        return;
    if (wcwidth(cell.characters[0]) < 0)
        cell.characters[0] = '?';
    attr_t attributes = (cell.style.bold ? A_BOLD : 0) | (cell.style.reverse ? A_REVERSE : 0);
    cchar_t glyph;
    setcchar(&glyph, cell.characters, attributes, pair_of(tty, cell.style), NULL);
    mvadd_wch(y, x, &glyph);
}

static bool same_style(struct style one, struct style other)
{
    return one.ink == other.ink && one.bold == other.bold && one.reverse == other.reverse &&
           one.shade == other.shade;
}

size_t tty_paint(struct tty *tty, const struct canvas *canvas)
{
    enum { MOVE_BYTES = 7, STYLE_BYTES = 18 };
    if (tty->shown.width != canvas->width || tty->shown.height != canvas->height) {
        erase();
        if (!canvas_reset(&tty->shown, canvas->width, canvas->height))
            return 0;
    }
    size_t bytes = 0;
    struct style pen = {0};
    for (int i = 0, next = -1; i < canvas->width * canvas->height; i++) {
        struct cell cell = canvas->cells[i];
        struct cell *old = &tty->shown.cells[i];
        if (same_style(cell.style, old->style) &&
            !memcmp(cell.characters, old->characters, sizeof cell.characters))
            continue;
        paint_cell(tty, i % canvas->width, i / canvas->width, cell);
        bytes += (cell.characters[0] < 0x80 ? 1U : 3U) + (i == next ? 0U : MOVE_BYTES) +
                 (same_style(cell.style, pen) ? 0U : STYLE_BYTES);
        *old = cell;
        pen = cell.style;
        next = i + 1;
    }
    refresh();
    return bytes;
}

void tty_ask_if_caught_up(struct tty *tty)
{
    (void)tty;
    fputs("\033[5n", stdout);
    fflush(stdout);
}

static struct event start_afresh(struct tty *tty)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resize_term(size.ws_row, size.ws_col);
    clearok(curscr, TRUE);
    canvas_free(&tty->shown);
    return (struct event){.kind = EVENT_REDRAW};
}

static void suspend(void)
{
    endwin();
    sigset_t stop;
    sigemptyset(&stop);
    sigaddset(&stop, SIGTSTP);
    struct sigaction ours;
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    raise(SIGTSTP);
    sigprocmask(SIG_UNBLOCK, &stop, NULL);
    sigprocmask(SIG_BLOCK, &stop, NULL);
    sigaction(SIGTSTP, &ours, NULL);
}

static struct event take_signal(struct tty *tty)
{
    for (size_t i = 0; i < LENGTH(watched); i++) {
        int number = watched[i];
        if (!caught[number])
            continue;
        caught[number] = 0;
        if (number == SIGINT)
            return (struct event){.kind = EVENT_INTERRUPT};
        if (number == SIGHUP || number == SIGTERM || number == SIGQUIT)
            return (struct event){.kind = EVENT_TERMINATE, .signal = number};
        if (number == SIGTSTP)
            suspend();
        return start_afresh(tty);
    }
    return (struct event){.kind = EVENT_NONE};
}

static const struct {
    int curses;
    char final; /* of the escape sequence that terminals send when they do not match terminfo */
    int key;
} special_keys[] = {
    {KEY_UP, 'A', PRESS_UP},       {KEY_DOWN, 'B', PRESS_DOWN},
    {KEY_RIGHT, 'C', PRESS_RIGHT}, {KEY_LEFT, 'D', PRESS_LEFT},
    {KEY_HOME, 'H', PRESS_HOME},   {KEY_END, 'F', PRESS_END},
    {KEY_PPAGE, 0, PRESS_PAGE_UP}, {KEY_NPAGE, 0, PRESS_PAGE_DOWN},
    {KEY_DC, 0, PRESS_DELETE},     {KEY_BACKSPACE, 0, PRESS_BACKSPACE},
    {KEY_ENTER, 'M', PRESS_ENTER},
};

static struct event key_event(int key)
{
    return (struct event){.kind = EVENT_KEY, .key = key};
}

/* Reads to its end a sequence that curses does not know, lest its letters act as commands. */
static struct event read_escape(void)
{
    int byte = getch();
    if (byte != '[' && byte != 'O') {
        if (byte != ERR)
            ungetch(byte);
        return key_event(PRESS_ESCAPE);
    }
    timeout(SEQUENCE_MILLISECONDS);
    do
        byte = getch();
    while (byte >= ' ' && byte < '@');
    timeout(0);
    for (size_t i = 0; i < LENGTH(special_keys); i++)
        if (byte == special_keys[i].final && byte != 0)
            return key_event(special_keys[i].key);
    return byte == 'n' ? (struct event){.kind = EVENT_CAUGHT_UP} : key_event(0);
}

static struct event take_key(struct tty *tty)
{
    wint_t code = 0;
    int status = isendwin() ? ERR : get_wch(&code);
    if (status == ERR)
        return (struct event){.kind = EVENT_NONE};
    if (status == KEY_CODE_YES) {
        for (size_t i = 0; i < LENGTH(special_keys); i++)
            if ((int)code == special_keys[i].curses)
                return key_event(special_keys[i].key);
        return key_event(0);
    }
    if (code == PRESS_ESCAPE)
        return read_escape();
    if (code == PRESS_REDRAW)
        return start_afresh(tty);
    return key_event(code == 0x7f || code == '\b' ? PRESS_BACKSPACE
                     : code == '\r'               ? PRESS_ENTER
                                                  : (int)code);
}

struct event tty_wait(struct tty *tty, double seconds)
{
    /* Curses may already hold keys that it has read ahead. */
    struct event event = take_signal(tty);
    if (event.kind == EVENT_NONE)
        event = take_key(tty);
    if (event.kind != EVENT_NONE)
        return event;

    double wait = CLAMP(seconds, 0, 1e6);
    struct timespec limit = {(time_t)wait, (long)((wait - floor(wait)) * 1e9)};
    struct pollfd keyboard = {.fd = fileno(tty->keyboard), .events = POLLIN};
    ppoll(&keyboard, 1, isinf(seconds) ? NULL : &limit, &tty->old_mask);
    if (keyboard.revents & (POLLHUP | POLLERR | POLLNVAL))
        return (struct event){.kind = EVENT_TERMINATE, .signal = SIGHUP};
    return keyboard.revents & POLLIN ? take_key(tty) : take_signal(tty);
}
