#include "descent/listing.h"

#include "base/array.h"
#include "descent/optimizer.h"

/* A listing being written, and where its next line goes. */
struct writer {
    struct listing *listing;
    enum level level;
    int depth;
    int loop;
};

/* The line at fault, for each mistake that one kind of line holds. */
static bool holds_mistake(const struct listing *listing, enum operation operation, enum group group)
{
    bool gradient = operation == OP_GRADIENT || operation == OP_ADD;
    bool order = operation == (listing->recipe.method == METHOD_SGD ? OP_ROW : OP_BATCH);
    switch (listing->recipe.mistake) {
    case MISTAKE_A_FIRST:
        return operation == OP_UPDATE && group == GROUP_A;
    case MISTAKE_B_FIRST:
        return operation == OP_UPDATE && group == GROUP_B;
    case MISTAKE_SUM:
    case MISTAKE_MEAN:
    case MISTAKE_DIVIDED_TWICE:
        return operation == OP_COMBINE;
    case MISTAKE_DOUBLE_GRADIENT:
    case MISTAKE_HALF_GRADIENT:
        return gradient;
    case MISTAKE_WRONG_SIGN:
        return operation == OP_UPDATE;
    case MISTAKE_MISSING_X:
        return gradient && group == GROUP_A;
    case MISTAKE_SWAPPED:
        return operation == OP_RETURN;
    case MISTAKE_NO_RESET:
        return operation == OP_CLEAR;
    case MISTAKE_OFF_BY_ONE:
        return operation == OP_EPOCH;
    case MISTAKE_UNSCALED:
        return operation == OP_SCALE;
    case MISTAKE_NO_SHUFFLE:
    case MISTAKE_DROPPED_BATCH:
        return order;
    case MISTAKE_DAMPED_MOMENTUM:
        return operation == OP_VELOCITY;
    case MISTAKE_NONE:
    case MISTAKE_COUNT:
        break;
    }
    return false;
}

static int write_line(struct writer *writer, enum operation operation, enum group group)
{
    struct listing *listing = writer->listing;
    listing->lines[listing->count] = (struct line){
        .operation = operation,
        .group = group,
        .level = writer->level,
        .depth = writer->depth,
        .loop = writer->level == LEVEL_ROW ? writer->loop : listing->count,
        .wrong = holds_mistake(listing, operation, group),
    };
    return listing->count++;
}

/* A line for a and a line for b, or for the one of them that is in the group. */
static void write_each(struct writer *writer, enum operation operation, enum group group)
{
    if (group & GROUP_A)
        write_line(writer, operation, GROUP_A);
    if (group & GROUP_B)
        write_line(writer, operation, GROUP_B);
}

static void write_row_gradient(struct writer *writer, enum operation operation, enum group group)
{
    write_line(writer, OP_PREDICT, GROUP_BOTH);
    write_line(writer, OP_ERROR, GROUP_BOTH);
    write_each(writer, operation, group);
}

static void write_batch_gradient(struct writer *writer, enum group group)
{
    struct listing *listing = writer->listing;
    if (listing->recipe.mistake != MISTAKE_NO_RESET)
        write_line(writer, OP_CLEAR, group);
    struct writer rows = {listing, LEVEL_ROW, writer->depth, listing->count};
    int head = write_line(&rows, OP_ROW, group);
    listing->row_line = listing->row_line ? listing->row_line : head;
    rows.depth++;
    write_row_gradient(&rows, OP_ADD, group);
    write_line(writer, OP_COMBINE, group);
}

/* Computes the group's gradient, then moves the group. */
static void write_descent(struct writer *writer, enum group group)
{
    const struct recipe *recipe = &writer->listing->recipe;
    if (recipe->method == METHOD_SGD)
        write_row_gradient(writer, OP_GRADIENT, group);
    else
        write_batch_gradient(writer, group);
    if (optimizer_has_velocity(recipe->optimizer))
        write_each(writer, OP_VELOCITY, group);
    if (optimizer_has_squares(recipe->optimizer))
        write_each(writer, OP_SQUARES, group);
    if (recipe->optimizer == OPTIMIZER_ADAM) {
        write_each(writer, OP_UNBIAS_VELOCITY, group);
        write_each(writer, OP_UNBIAS_SQUARES, group);
    }
    write_each(writer, OP_UPDATE, group);
}

static void write_update(struct listing *listing)
{
    const struct recipe *recipe = &listing->recipe;
    struct writer writer = {listing, LEVEL_UPDATE, 1, 0};
    listing->update_first = listing->count;
    if (recipe->method == METHOD_SGD)
        listing->row_line = write_line(&writer, OP_ROW, GROUP_BOTH);
    if (recipe->method == METHOD_MINIBATCH)
        write_line(&writer, OP_BATCH, GROUP_BOTH);
    writer.depth += recipe->method != METHOD_BGD;

    if (recipe->mistake == MISTAKE_A_FIRST || recipe->mistake == MISTAKE_B_FIRST) {
        bool a_first = recipe->mistake == MISTAKE_A_FIRST;
        write_descent(&writer, a_first ? GROUP_A : GROUP_B);
        write_descent(&writer, a_first ? GROUP_B : GROUP_A);
    } else {
        write_descent(&writer, GROUP_BOTH);
    }
    listing->update_last = listing->count - 1;
}

static void write_lines(struct listing *listing)
{
    const struct recipe *recipe = &listing->recipe;
    struct writer writer = {listing, LEVEL_START, 0, 0};
    write_line(&writer, OP_START, GROUP_BOTH);
    write_line(&writer, OP_SCALE, GROUP_BOTH);
    if (recipe->optimizer != OPTIMIZER_PLAIN) {
        write_line(&writer, OP_CONSTANTS, GROUP_BOTH);
        write_line(&writer, OP_FORGET, GROUP_BOTH);
    }
    if (recipe->mistake == MISTAKE_NO_RESET)
        write_line(&writer, OP_CLEAR, GROUP_BOTH);

    writer.level = LEVEL_EPOCH_START;
    listing->epoch_line = write_line(&writer, OP_EPOCH, GROUP_BOTH);
    writer.depth = 1;
    if (recipe->schedule != SCHEDULE_CONSTANT && recipe->schedule != SCHEDULE_PLATEAU)
        write_line(&writer, OP_SCHEDULE, GROUP_BOTH);
    if (recipe->order != ORDER_FILE)
        write_line(&writer, OP_SHUFFLE, GROUP_BOTH);

    write_update(listing);

    writer.level = LEVEL_EPOCH_END;
    if (recipe->schedule == SCHEDULE_PLATEAU)
        write_line(&writer, OP_PLATEAU, GROUP_BOTH);
    if (recipe->epsilon > 0)
        write_line(&writer, OP_EPSILON, GROUP_BOTH);
    write_line(&(struct writer){listing, LEVEL_END, 0, 0}, OP_RETURN, GROUP_BOTH);
}

static void plan_epoch(struct listing *listing, size_t rows)
{
    const struct recipe *recipe = &listing->recipe;
    size_t batch = recipe->method == METHOD_BGD   ? rows
                   : recipe->method == METHOD_SGD ? 1
                                                  : (size_t)recipe->batch;
    bool whole_batches = recipe->order == ORDER_RANDOM || recipe->mistake == MISTAKE_DROPPED_BATCH;
    listing->batch = recipe->order == ORDER_RANDOM ? batch : MIN(batch, rows);
    listing->updates_per_epoch =
        recipe->mistake == MISTAKE_DROPPED_BATCH ? rows / batch : (rows + batch - 1) / batch;
    listing->rows_per_epoch = whole_batches ? listing->updates_per_epoch * batch : rows;
}

void listing_build(struct listing *listing, const struct recipe *recipe, size_t rows,
                   size_t features)
{
    enum mistake mistake = recipe->mistake;
    double excess = mistake == MISTAKE_DOUBLE_GRADIENT ? 2
                    : mistake == MISTAKE_HALF_GRADIENT ? 0.5
                                                       : 1;
    *listing = (struct listing){
        .recipe = *recipe,
        .shape = {recipe->model, features},
        .epochs = recipe->epochs - (mistake == MISTAKE_OFF_BY_ONE),
        .gradient_factor = 2 * recipe_loss_factor(recipe) * excess,
        .steps_only = mistake == MISTAKE_A_FIRST || mistake == MISTAKE_B_FIRST ||
                      mistake == MISTAKE_MISSING_X || mistake == MISTAKE_NO_RESET,
    };
    if (recipe->method == METHOD_BGD)
        listing->recipe.order = ORDER_FILE;
    plan_epoch(listing, rows);
    write_lines(listing);
}

/* A mistaken listing has some lines twice, so the search starts in the same place. */
int listing_find_line(const struct listing *listing, const struct listing *other, int line)
{
    const struct line *wanted = &other->lines[line];
    for (int i = 0; i < listing->count; i++) {
        int found = (line + i) % listing->count;
        const struct line *own = &listing->lines[found];
        if (own->operation == wanted->operation && own->group == wanted->group &&
            own->level == wanted->level)
            return found;
    }
    return -1;
}

int listing_loop_end(const struct listing *listing, int head)
{
    int line = head;
    while (listing->lines[line + 1].loop == head)
        line++;
    return line;
}

struct slice listing_slice(const struct listing *listing, uint64_t update)
{
    size_t first = (size_t)((update - 1) % listing->updates_per_epoch) * listing->batch;
    return (struct slice){
        .epoch = (update - 1) / listing->updates_per_epoch,
        .first = first,
        .size = MIN(listing->batch, listing->rows_per_epoch - first),
    };
}

int listing_opening_line(const struct listing *listing, uint64_t update)
{
    return (update - 1) % listing->updates_per_epoch == 0 ? listing->epoch_line
                                                          : listing->update_first;
}

uint64_t listing_total_updates(const struct listing *listing)
{
    return listing->epochs * listing->updates_per_epoch;
}

uint64_t listing_rows_read(const struct listing *listing, uint64_t updates)
{
    return updates / listing->updates_per_epoch * listing->rows_per_epoch +
           updates % listing->updates_per_epoch * listing->batch;
}

uint64_t listing_update_reading(const struct listing *listing, uint64_t nth_row)
{
    if (nth_row == 0)
        return 0;
    return (nth_row - 1) / listing->rows_per_epoch * listing->updates_per_epoch +
           (nth_row - 1) % listing->rows_per_epoch / listing->batch + 1;
}
