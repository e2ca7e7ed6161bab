/* --svg: a command's chart, written to a file as a figure. */
#ifndef CLI_SVG_H
#define CLI_SVG_H

#include "cli/session.h"
#include "study/sweep.h"

/* Fails if the figure would replace a file that is not one. */
bool svg_check_path(struct session *session);

/* Without --svg these do nothing. With "--svg -", the figure replaces the session's output. */
bool svg_save_comparison(struct session *session, const struct comparison *runs);
bool svg_save_sweep(struct session *session, const struct sweep *sweep);

/* Makes a run of its own, up to --at or else to the end. */
bool svg_save_run(struct session *session);

#endif
