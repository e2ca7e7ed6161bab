#include "descent/timeline.h"

#include "base/array.h"
#include "descent/kernel.h"

#include <stdlib.h>

/* Roughly how many multiplications lie between checkpoints: well under a millisecond's worth. */
enum { WORK_BETWEEN_CHECKPOINTS = 300000 };

struct saved {
    struct machine machine;
    struct tally tally;
};

static uint64_t choose_stride(const struct program *program, enum timeline_detail detail)
{
    const struct listing *listing = &program->listing;
    size_t parameters = program->problem->parameters;
    bool line = listing->shape.model == MODEL_LINE;
    size_t row_work = line ? parameters : 30;
    size_t work = 20 + listing->batch * row_work + (listing->steps_only ? 100 : 0);
    if (detail == TIMELINE_CHARTED && history_measures_every_update(program))
        work += line ? parameters * parameters : program->problem->rows * row_work;
    return MAX(1, WORK_BETWEEN_CHECKPOINTS / work);
}

static void save(struct timeline *timeline)
{
    struct saved *saved = checkpoints_save(timeline->checkpoints, timeline->machine.updates);
    saved->machine = timeline->machine;
    if (timeline->detail == TIMELINE_CHARTED)
        saved->tally = timeline->history.tally;
}

struct timeline *timeline_new(const struct problem *problem, const struct recipe *recipe,
                              enum timeline_detail detail, struct error *error)
{
    struct timeline *timeline = calloc(1, sizeof *timeline);
    if (!timeline) {
        error_no_memory(error);
        return NULL;
    }
    struct program *program = &timeline->program;
    const struct listing *listing = &program->listing;
    listing_build(&program->listing, recipe, problem->rows, problem->features);
    program->problem = problem;
    program->shuffler =
        shuffler_new(listing->recipe.order, recipe->seed, problem->rows, listing->rows_per_epoch);
    timeline->checkpoints = checkpoints_new(CHECKPOINTS_MOST, sizeof(struct saved));
    if (!program->shuffler || !timeline->checkpoints ||
        (detail == TIMELINE_CHARTED && !history_start(&timeline->history, program))) {
        timeline_free(timeline);
        error_no_memory(error);
        return NULL;
    }
    timeline->detail = detail;
    timeline->end = position_of_end(listing);
    timeline->stride = choose_stride(program, detail);
    machine_start(&timeline->machine, program);
    timeline->before = timeline->machine;
    save(timeline);
    return timeline;
}

void timeline_free(struct timeline *timeline)
{
    if (!timeline)
        return;
    shuffler_free(timeline->program.shuffler);
    checkpoints_free(timeline->checkpoints);
    history_free(&timeline->history);
    free(timeline);
}

bool timeline_finished(const struct timeline *timeline)
{
    return machine_finished(&timeline->machine, &timeline->program);
}

/* Checkpoints fall on every stride, and on the end of every long epoch: from there, replaying
   the next epoch's start needs no second shuffle. */
static uint64_t next_checkpoint(const struct timeline *timeline, uint64_t updates)
{
    uint64_t per_epoch = timeline->program.listing.updates_per_epoch;
    uint64_t next = (updates / timeline->stride + 1) * timeline->stride;
    return per_epoch > timeline->stride ? MIN(next, (updates / per_epoch + 1) * per_epoch) : next;
}

static void run_line(struct timeline *timeline)
{
    struct machine *machine = &timeline->machine;
    const struct listing *listing = &timeline->program.listing;
    uint64_t updates = machine->updates;
    machine_step(machine, &timeline->program);
    if (machine->stop == STOP_OVERFLOW)
        timeline->end = machine->at;
    if (machine->stop == STOP_EPSILON)
        timeline->end.update = machine->at.update;
    if (machine->updates > updates && timeline->detail == TIMELINE_CHARTED) {
        double batch_loss = machine_batch_loss(&machine->sums, listing, machine->slice.size);
        history_record(&timeline->history, 1, machine->weights, &batch_loss);
    }
}

bool timeline_step(struct timeline *timeline)
{
    if (timeline_finished(timeline))
        return false;
    if (timeline->detail == TIMELINE_CHARTED)
        timeline->before = timeline->machine;
    uint64_t updates = timeline->machine.updates;
    run_line(timeline);
    if (timeline->machine.updates > updates &&
        timeline->machine.updates == next_checkpoint(timeline, updates))
        save(timeline);
    return true;
}

/* If a loop over rows is next, does in bulk those that `target` has no need to see. */
static void skip_rows(struct timeline *timeline, struct position next, struct position target)
{
    const struct line *lines = timeline->program.listing.lines;
    if (next.row == 0 || lines[next.line].operation != OP_ROW)
        return;
    size_t until = timeline->machine.slice.size;
    if (target.update == next.update && lines[target.line].loop == next.line)
        until = MIN(until, target.row);
    /* A loop can open an update only in a mistaken listing, and its first row must then step. */
    if (next.line != timeline->program.listing.update_first || next.row > 1)
        kernel_skip_rows(&timeline->machine, &timeline->program, until);
}

static bool run_in_bulk(struct timeline *timeline, uint64_t until)
{
    struct machine *machine = &timeline->machine;
    uint64_t per_epoch = timeline->program.listing.updates_per_epoch;
    size_t count = (size_t)MIN(until - machine->updates, per_epoch - machine->updates % per_epoch);
    if (timeline->detail == TIMELINE_BARE)
        return kernel_run_updates(machine, &timeline->program, count, NULL);
    struct kernel_log log;
    count = MIN(count, KERNEL_MOST_UPDATES);
    if (!kernel_run_updates(machine, &timeline->program, count, &log))
        return false;
    history_record(&timeline->history, count, log.weights, log.batch_losses);
    return true;
}

/* Completes `until` updates by the fastest means, unless the run stops first. */
static void run_until(struct timeline *timeline, uint64_t until)
{
    struct machine *machine = &timeline->machine;
    const struct listing *listing = &timeline->program.listing;
    bool bulk = !listing->steps_only;
    while (machine->updates < until && machine->stop == STOP_NOT_YET) {
        struct position next = machine_next(machine, &timeline->program);
        if (bulk && next.line == listing->update_first) {
            bulk = run_in_bulk(timeline, until);
        } else {
            skip_rows(timeline, next, timeline->end);
            run_line(timeline);
        }
    }
}

/* Brings the machine to the start of the target's update, or leaves it if it is already in that
   update and not past the target. Only that update is stepped, which fills in its scratch. */
static bool approach(struct timeline *timeline, struct position target,
                     const struct progress *progress)
{
    struct machine *machine = &timeline->machine;
    uint64_t until = target.update ? target.update - 1 : 0;
    uint64_t from = until;
    const struct saved *saved = checkpoints_find(timeline->checkpoints, &from);
    if (from > machine->updates ||
        position_compare(&timeline->program.listing, target, machine->at) < 0) {
        timeline->before = *machine = saved->machine;
        if (timeline->detail == TIMELINE_CHARTED)
            timeline->history.tally = saved->tally;
    }
    from = machine->updates;
    while (machine->updates < until && machine->stop == STOP_NOT_YET) {
        uint64_t checkpoint = next_checkpoint(timeline, machine->updates);
        run_until(timeline, MIN(until, checkpoint));
        if (machine->updates != checkpoint || machine->stop != STOP_NOT_YET)
            continue;
        save(timeline);
        if (!progress_report(progress, (double)(checkpoint - from) / (double)(until - from)))
            return false;
    }
    return true;
}

/* Makes the next approach start from a checkpoint: the machine's scratch is stale. */
static void distrust_machine(struct timeline *timeline)
{
    timeline->machine.at.update = UINT64_MAX;
}

bool timeline_seek(struct timeline *timeline, struct position target,
                   const struct progress *progress)
{
    struct machine *machine = &timeline->machine;
    const struct listing *listing = &timeline->program.listing;
    bool completed = true;
    for (;;) {
        if (position_compare(listing, target, timeline->end) > 0)
            target = timeline->end;
        if (!approach(timeline, target, completed ? progress : NULL)) {
            completed = false;
            target = machine->at;
        } else if (position_compare(listing, target, timeline->end) <= 0) {
            /* An epoch's last lines can still stop the run before the target's update. */
            while (machine->at.update < target.update && machine->stop == STOP_NOT_YET &&
                   machine_next(machine, &timeline->program).update < target.update)
                run_line(timeline);
            if (position_compare(listing, target, timeline->end) <= 0)
                break;
        }
        distrust_machine(timeline);
    }
    while (position_compare(listing, machine->at, target) < 0 && !timeline_finished(timeline)) {
        struct position next = machine_next(machine, &timeline->program);
        if (position_compare(listing, next, target) < 0 && next.row) {
            skip_rows(timeline, next, target);
            next = machine_next(machine, &timeline->program);
        }
        /* Only the last step needs `before`, and a line in a loop is the last only on target. */
        if (next.row && position_compare(listing, next, target) < 0)
            run_line(timeline);
        else
            timeline_step(timeline);
    }
    return completed;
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
        *(tally->uphill > uphill ? &raised : &level) = middle;
    }
    return timeline_seek_update(timeline, raised, &searching);
}

size_t timeline_row_at(const struct timeline *timeline, size_t place)
{
    const uint32_t *order =
        shuffler_epoch(timeline->program.shuffler, timeline->machine.slice.epoch);
    return order ? order[place] : place;
}
