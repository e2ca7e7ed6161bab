#include "engine/timeline.h"

#include "base/array.h"
#include "base/deferred_cancel.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

/* Work is counted in multiplications, roughly. This much takes well under a millisecond. */
enum { WORK_BETWEEN_CHECKPOINTS = 300000 };

/* A shuffle of more rows than this can be stopped. */
enum { ROWS_SHUFFLED_AT_ONCE = 100000 };

_Static_assert((int)KERNEL_MOST_UPDATES <= HISTORY_MOST_AT_ONCE, "a history takes a whole log");

/* A checkpoint holds only as much of the machine as its program uses. */
struct saved {
    struct tally tally;
    struct machine machine;
};

static uint64_t choose_stride(const struct timeline *timeline)
{
    const struct program *program = &timeline->program;
    size_t work = 20 + listing_parameters(&program->listing) +
                  program->listing.batch * kernel_cost(timeline->kernel);
    if (timeline->detail == TIMELINE_CHARTED)
        work += objective_cost(program->objective) / timeline->history.interval;
    return MAX(1, WORK_BETWEEN_CHECKPOINTS / work);
}

static void copy_machine(const struct timeline *timeline, struct machine *to,
                         const struct machine *from)
{
    memcpy(to, from, machine_size(&timeline->program));
}

/* Checkpoints fall on every stride, and on the end of every long epoch: from there, replaying
   the next epoch's start needs no second shuffle. */
static void plan_checkpoint(struct timeline *timeline)
{
    uint64_t updates = timeline->machine.updates;
    uint64_t per_epoch = timeline->program.listing.updates_per_epoch;
    timeline->due = (updates / timeline->stride + 1) * timeline->stride;
    if (per_epoch > timeline->stride)
        timeline->due = MIN(timeline->due, (updates / per_epoch + 1) * per_epoch);
}

static void save(struct timeline *timeline)
{
    struct saved *saved = checkpoints_save(timeline->checkpoints, timeline->machine.updates);
    copy_machine(timeline, &saved->machine, &timeline->machine);
    if (timeline->detail == TIMELINE_CHARTED)
        saved->tally = timeline->history.tally;
    plan_checkpoint(timeline);
}

static void restore(struct timeline *timeline, const struct saved *saved)
{
    copy_machine(timeline, &timeline->machine, &saved->machine);
    copy_machine(timeline, &timeline->before, &saved->machine);
    if (timeline->detail == TIMELINE_CHARTED)
        timeline->history.tally = saved->tally;
    plan_checkpoint(timeline);
}

static bool set_up(struct timeline *timeline, struct loss_marks marks)
{
    struct program *program = &timeline->program;
    const struct listing *listing = &program->listing;
    const struct recipe *recipe = &listing->recipe;
    bool charted = timeline->detail == TIMELINE_CHARTED;
    program->shuffler = shuffler_new(recipe->order, recipe->rng, recipe->seed, listing->rows,
                                     listing->rows_per_epoch);
    timeline->kernel = kernel_new(program, (struct kernel_options){.logs = charted});
    timeline->checkpoints =
        checkpoints_new(CHECKPOINTS_MOST, offsetof(struct saved, machine) + machine_size(program));
    if (!program->shuffler || !timeline->kernel || !timeline->checkpoints ||
        (charted && !history_start(&timeline->history, program, marks)))
        return false;
    timeline->measures_slowly =
        (charted || recipe->schedule->watches_loss) && history_measures_slowly(program->objective);
    timeline->end = position_of_end(listing);
    timeline->stride = choose_stride(timeline);
    machine_start(&timeline->machine, program);
    machine_start(&timeline->before, program);
    save(timeline);
    return true;
}

struct timeline *timeline_new(struct listing *listing, const struct objective *objective,
                              enum timeline_detail detail, struct loss_marks marks,
                              struct error *error)
{
    struct timeline *timeline = malloc(sizeof *timeline);
    if (timeline) {
        /* The machines are large, and machine_start clears the little of them that is used. */
        memset(timeline, 0, offsetof(struct timeline, machine));
        timeline->program.listing = *listing;
        timeline->program.matrix = objective->matrix;
        timeline->program.objective = objective;
        timeline->detail = detail;
        if (set_up(timeline, marks))
            return timeline;
        timeline_free(timeline);
    } else {
        listing_free(listing);
    }
    error_no_memory(error);
    return NULL;
}

void timeline_free(struct timeline *timeline)
{
    if (!timeline)
        return;
    shuffler_free(timeline->program.shuffler);
    kernel_free(timeline->kernel);
    checkpoints_free(timeline->checkpoints);
    history_free(&timeline->history);
    listing_free(&timeline->program.listing);
    free(timeline);
}

bool timeline_finished(const struct timeline *timeline)
{
    return machine_finished(&timeline->machine, &timeline->program);
}

static bool is_before(const struct timeline *timeline, struct position one, struct position other)
{
    return position_compare(&timeline->program.listing, one, other) < 0;
}

static void note_farthest(struct timeline *timeline)
{
    if (is_before(timeline, timeline->farthest, timeline->machine.at))
        timeline->farthest = timeline->machine.at;
}

static void run_line(struct timeline *timeline)
{
    struct machine *machine = &timeline->machine;
    uint64_t updates = machine->updates;
    machine_step(machine, &timeline->program);
    if (stop_is_fault(machine->stop))
        timeline->end = machine->at;
    if (machine->stop == STOP_EPSILON)
        timeline->end.update = machine->at.update;
    if (machine->updates > updates && timeline->detail == TIMELINE_CHARTED) {
        double batch_loss = machine_value(machine, &timeline->program, SYMBOL_BATCH_LOSS, 0) /
                            (double)machine->slice.size;
        history_record(&timeline->history, 1, machine->weights, &batch_loss);
    }
    if (machine->updates == timeline->due)
        save(timeline);
}

bool timeline_step(struct timeline *timeline)
{
    if (timeline_finished(timeline))
        return false;
    if (timeline->detail == TIMELINE_CHARTED)
        copy_machine(timeline, &timeline->before, &timeline->machine);
    run_line(timeline);
    note_farthest(timeline);
    return true;
}

/* Runs some whole updates, no further than update `last`. False, with nothing run, if one of them
   would fail. */
static bool run_in_bulk(struct timeline *timeline, uint64_t last)
{
    struct machine *machine = &timeline->machine;
    bool charted = timeline->detail == TIMELINE_CHARTED;
    struct kernel_log log;
    size_t count = (size_t)MIN(MIN(last, timeline->due) - machine->updates,
                               kernel_reach(timeline->kernel, machine));
    count = charted ? MIN(count, KERNEL_MOST_UPDATES) : count;
    if (!kernel_run_updates(timeline->kernel, machine, count, charted ? &log : NULL))
        return false;
    if (charted)
        history_record(&timeline->history, count, log.weights, log.batch_losses);
    if (machine->updates == timeline->due)
        save(timeline);
    return true;
}

static size_t rows_between_reports(const struct timeline *timeline)
{
    return WORK_BETWEEN_CHECKPOINTS / kernel_cost(timeline->kernel) + 1;
}

/* If a loop over rows is next, the place up to which the kernel can do them; otherwise 0. The
   loop's last row, or the target's row and the one before it, are left to be stepped. */
static size_t end_of_skip(const struct timeline *timeline, struct position next,
                          struct position target)
{
    const struct line *lines = timeline->program.listing.lines;
    /* The first row is stepped too, since in a mistaken listing it can open the update. */
    if (next.row < 2 || lines[next.line].kind != LINE_ROW)
        return 0;
    size_t until = MIN(timeline->machine.slice.size, next.row + rows_between_reports(timeline));
    if (target.update == next.update && lines[target.line].loop == next.line)
        until = MIN(until, target.row - 1);
    return until > next.row ? until : 0;
}

/* The kernel and its checkpoints keep no scratch. So the target's update must be stepped, and
   also the one before it when `before` will show that one. */
static uint64_t first_stepped_update(const struct timeline *timeline, struct position target)
{
    bool opens = target.update > 0 &&
                 target.line <= listing_opening_line(&timeline->program.listing, target.update);
    return opens ? target.update - 1 : target.update;
}

/* The latest checkpoint from which to reach the target. */
static const struct saved *checkpoint_for(const struct timeline *timeline, struct position target)
{
    uint64_t stepped = first_stepped_update(timeline, target);
    uint64_t time = stepped ? stepped - 1 : 0;
    return checkpoints_find(timeline->checkpoints, &time);
}

/* Draws the order for the update after `updates`. False if that is stopped. */
static bool shuffle_for(struct timeline *timeline, uint64_t updates,
                        const struct progress *progress)
{
    const struct program *program = &timeline->program;
    return shuffler_prepare(program->shuffler, updates / program->listing.updates_per_epoch,
                            progress);
}

/* Where a run that is told to stop can soonest be shown: after its next row or update. */
static struct position next_rest(const struct timeline *timeline)
{
    const struct listing *listing = &timeline->program.listing;
    struct position at = timeline->machine.at;
    if (at.row == 0 || at.row == timeline->machine.slice.size)
        return position_after_update(listing, timeline->machine.updates + 1);
    return (struct position){at.update, listing_loop_end(listing, listing->lines[at.line].loop),
                             at.row + 1};
}

/* Before an update's last line, measures the loss that it will lead to. False if that is stopped.
 */
static bool measure_ahead(struct timeline *timeline, struct deferred_cancel *cancel)
{
    struct machine after;
    copy_machine(timeline, &after, &timeline->machine);
    machine_step(&after, &timeline->program);
    struct progress stoppable = deferred_cancel_reporter(cancel);
    double loss = 0, test_loss = 0;
    return after.updates == timeline->machine.updates ||
           objective_measure(timeline->program.objective, after.weights, &stoppable, &loss,
                             timeline->detail == TIMELINE_CHARTED ? &test_loss : NULL);
}

/* The first update from `update` on whose loss is slow to measure, or else UINT64_MAX. */
static uint64_t next_slow_update(const struct timeline *timeline, uint64_t update)
{
    uint64_t per_epoch = timeline->program.listing.updates_per_epoch;
    return timeline->measures_slowly ? (update + per_epoch - 1) / per_epoch * per_epoch
                                     : UINT64_MAX;
}

/* Runs forwards to the target. Returns false if it was stopped while it drew an epoch's order. */
static bool travel(struct timeline *timeline, struct position target,
                   struct deferred_cancel *cancel)
{
    struct machine *machine = &timeline->machine;
    const struct listing *listing = &timeline->program.listing;
    bool bulk = listing->batch <= rows_between_reports(timeline);
    bool skips = true;
    bool shuffles_slowly =
        listing->recipe.order != ORDER_FILE && listing->rows > ROWS_SHUFFLED_AT_ONCE;
    uint64_t stepped = first_stepped_update(timeline, target);
    double from = (double)position_rows_read(listing, machine->at);
    double length = (double)position_rows_read(listing, target) - from + 1;

    while (is_before(timeline, machine->at, target) && !timeline_finished(timeline)) {
        struct position next = machine_next(machine, &timeline->program);
        uint64_t due = timeline->due;
        size_t until = skips ? end_of_skip(timeline, next, target) : 0;
        if (next.line == listing->epoch_line && shuffles_slowly && machine->updates > 0 &&
            (cancel->stopped || !shuffle_for(timeline, machine->updates, cancel->progress)))
            return false;
        /* A slow update is stepped, so that a stop can leave the run before its last line. */
        uint64_t slow = next_slow_update(timeline, next.update);
        uint64_t next_stepped = MIN(stepped, slow);
        if (next.update == slow && next.line == listing->update_last &&
            !measure_ahead(timeline, cancel))
            break;
        if (bulk && next.line == listing->update_first && next.row < 2 &&
            next.update < next_stepped)
            bulk = run_in_bulk(timeline, next_stepped - 1);
        else if (until > 0)
            skips = kernel_skip_rows(timeline->kernel, machine, until);
        else if (next.update < next_stepped)
            run_line(timeline);
        else
            timeline_step(timeline);

        if (until > 0 || timeline->due != due)
            deferred_cancel_report(
                cancel, ((double)position_rows_read(listing, machine->at) - from) / length);
        if (cancel->stopped && is_before(timeline, next_rest(timeline), target)) {
            target = next_rest(timeline);
            stepped = MIN(stepped, target.update);
        }
    }
    return true;
}

/* Comes to a position again from a checkpoint, so that the update there is stepped. */
static void approach(struct timeline *timeline, struct position target)
{
    restore(timeline, checkpoint_for(timeline, target));
    travel(timeline, target,
           &(struct deferred_cancel){.progress = timeline->program.objective->watcher});
}

bool timeline_seek(struct timeline *timeline, struct position target,
                   const struct progress *progress)
{
    const struct listing *listing = &timeline->program.listing;
    progress = progress ? progress : timeline->program.objective->watcher;
    if (is_before(timeline, timeline->end, target))
        target = timeline->end;
    const struct saved *saved = checkpoint_for(timeline, target);
    bool goes_back = is_before(timeline, target, timeline->machine.at) ||
                     saved->machine.updates > timeline->machine.updates;
    if ((goes_back || timeline->machine.updates == 0) && target.update > 0 &&
        !shuffle_for(timeline, saved->machine.updates, progress))
        return false;
    if (goes_back)
        restore(timeline, saved);

    struct deferred_cancel cancel = {.progress = progress};
    bool arrived = travel(timeline, target, &cancel);
    if (!arrived)
        approach(timeline, position_after_update(listing, timeline->machine.updates));
    /* The run may stop before the target, in an update that was not stepped. */
    else if (timeline_finished(timeline) && is_before(timeline, timeline->end, target))
        approach(timeline, timeline->end);
    return arrived && !cancel.stopped;
}

bool timeline_back(struct timeline *timeline)
{
    const struct machine *machine = &timeline->machine;
    return machine->at.line > 0 && timeline_seek(timeline, machine->previous, NULL);
}

bool timeline_seek_update(struct timeline *timeline, uint64_t update,
                          const struct progress *progress)
{
    return timeline_seek(timeline, position_after_update(&timeline->program.listing, update),
                         progress);
}

bool timeline_seek_end(struct timeline *timeline, const struct progress *progress)
{
    return timeline_seek(timeline, timeline->end, progress);
}

static bool report_unknown_length(void *progress, double done)
{
    (void)done;
    return progress_report(*(const struct progress **)progress, -1);
}

/* The count of uphill updates only grows: stride out until it has, then halve the gap. */
bool timeline_seek_uphill(struct timeline *timeline, const struct progress *progress)
{
    const struct tally *tally = &timeline->history.tally;
    struct progress searching = {report_unknown_length, &progress};
    uint64_t uphill = tally->uphill;
    uint64_t level = timeline->machine.updates;
    uint64_t raised = level;
    for (uint64_t stride = 1; tally->uphill == uphill; stride *= 2) {
        if (timeline_finished(timeline))
            return true;
        level = raised;
        raised += stride;
        if (!timeline_seek_update(timeline, raised, &searching))
            return false;
    }
    for (raised = timeline->machine.updates; raised - level > 1;) {
        uint64_t middle = level + (raised - level) / 2;
        if (!timeline_seek_update(timeline, middle, &searching))
            return false;
        if (tally->uphill > uphill)
            raised = middle;
        else
            level = middle;
    }
    return timeline_seek_update(timeline, raised, &searching);
}

void timeline_keep_way_back(struct timeline *timeline)
{
    uint64_t update = checkpoint_for(timeline, timeline->machine.at)->machine.updates;
    checkpoints_keep(timeline->checkpoints, update);
    shuffler_keep(timeline->program.shuffler, update / timeline->program.listing.updates_per_epoch);
}

void timeline_save(struct timeline *timeline)
{
    if (timeline->machine.stop == STOP_NOT_YET)
        save(timeline);
    shuffler_mark_next(timeline->program.shuffler);
}

size_t timeline_row_at(const struct timeline *timeline, size_t place)
{
    const uint32_t *order =
        shuffler_epoch(timeline->program.shuffler, timeline->machine.slice.epoch);
    return order ? order[place] : place;
}
