/* A timeline: a run that can be moved to any position, forwards or back. Going back restores a
   checkpoint and replays, so the state at a position is the same however it was reached. */
#ifndef ENGINE_TIMELINE_H
#define ENGINE_TIMELINE_H

#include "engine/checkpoints.h"
#include "engine/history.h"
#include "engine/kernel.h"

enum timeline_detail {
    TIMELINE_BARE,    /* the machine alone, for speed */
    TIMELINE_CHARTED, /* also `before` and `history` */
};

/* Read `program`, `history` and the machines; change them only through the functions below. */
struct timeline {
    struct program program;
    struct history history;

    enum timeline_detail detail;
    struct position end;      /* as far as is known: an early stop is found by reaching it */
    struct position farthest; /* that it has been */
    struct checkpoints *checkpoints;
    struct kernel *kernel;
    bool measures_slowly; /* see history_measures_slowly */
    uint64_t stride;      /* updates between checkpoints */
    uint64_t due;         /* the update after which the next one is saved */

    struct machine machine;
    struct machine before; /* as it was before the last line ran */
};

/* Paused on the first line. It takes the listing over, even if it fails. The objective is that
   listing's, and must outlive it. Only a charted timeline uses the marks. */
struct timeline *timeline_new(struct listing *listing, const struct objective *objective,
                              enum timeline_detail detail, struct loss_marks marks,
                              struct error *error);
void timeline_free(struct timeline *timeline);

bool timeline_finished(const struct timeline *timeline);

/* One line on or back. False if there is none. */
bool timeline_step(struct timeline *timeline);
bool timeline_back(struct timeline *timeline);

/* Goes to the first position not before `target`, or to the end of the run. The rest of this
   header returns false when `progress` stops it, somewhere on the way. Without one, the objective's
   watcher hears of the work. */
bool timeline_seek(struct timeline *timeline, struct position target,
                   const struct progress *progress);

/* To just after that update's last line; 0 is the start, and beyond the last is the end. */
bool timeline_seek_update(struct timeline *timeline, uint64_t update,
                          const struct progress *progress);

bool timeline_seek_end(struct timeline *timeline, const struct progress *progress);

/* To the next update that raises the all-rows loss, or the end. Needs TIMELINE_CHARTED. */
bool timeline_seek_uphill(struct timeline *timeline, const struct progress *progress);

/* Until the next call, a seek back to this position stays quick however far the run goes. */
void timeline_keep_way_back(struct timeline *timeline);

/* At the end of an epoch, saves a checkpoint, so that the next few are quick to go back to. */
void timeline_save(struct timeline *timeline);

/* The row of the matrix at a place (from 0) in the current epoch's order. */
size_t timeline_row_at(const struct timeline *timeline, size_t place);

#endif
