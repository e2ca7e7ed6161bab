#include "teach/commentary.h"

#include "teach/commentary_steps.h"
#include "teach/names.h"

static void say_start(const struct topic *topic)
{
    text_line(topic->text, _("A first guess. Its loss is %s."),
              topic_shown(topic, run_history(topic->run)->tally.start_loss).text);
}

static void say_scale(const struct topic *topic)
{
    if (topic->recipe->scale == SCALE_NONE) {
        text_line(topic->text, _("The rate must suit these units."));
        return;
    }
    text_line(topic->text, _("Now one rate suits every parameter."));
    if (topic->recipe->scale != SCALE_MINMAX)
        text_line(topic->text,
                  _("A z-score takes away the mean and divides by the standard deviation; m is "
                    "the number of rows."));
    text_line(topic->text, _("The parameters and the loss are in scaled units from here on."));
}

static void say_constants(const struct topic *topic)
{
    enum optimizer optimizer = topic->recipe->optimizer;
    if (optimizer_has_velocity(optimizer))
        text_line(topic->text, _("Each update keeps the share beta of the velocity."));
    if (optimizer == OPTIMIZER_RMSPROP)
        text_line(topic->text, _("Each update keeps the share beta of the running squares."));
    if (optimizer_has_squares(optimizer))
        text_line(topic->text, _("eps only keeps a divisor from being 0."));
}

static void say_epoch(const struct topic *topic)
{
    size_t updates = topic->listing->updates_per_epoch;
    text_line(topic->text,
              PLURAL(updates, "Epoch %lu is one pass over the data, for %zu update.",
                     "Epoch %lu is one pass over the data, in %zu updates."),
              (unsigned long)topic->machine->slice.epoch + 1, updates);
}

static void say_shuffle(const struct topic *topic)
{
    size_t rows = topic->run->problem->rows;
    if (topic->recipe->order == ORDER_RANDOM) {
        text_line(topic->text, _("A row can come up twice, or not at all."));
        text_line(topic->text, _("np.random.randint(%zu) draws the same rows, counting from 0."),
                  rows);
        return;
    }
    text_line(topic->text, _("Each row comes up once."));
    if (topic->recipe->order == ORDER_SHUFFLE)
        text_line(topic->text, _("np.random.permutation(%zu) gives this order, counting from 0."),
                  rows);
    else
        text_line(topic->text, _("np.random.shuffle of the last order gives this one."));
}

static void say_batch(const struct topic *topic)
{
    const struct slice *slice = &topic->machine->slice;
    text_line(topic->text, _("Batch %zu of %zu decides update %lu."),
              slice->first / topic->listing->batch + 1, topic->listing->updates_per_epoch,
              (unsigned long)topic->machine->at.update);
    if (slice->size < topic->listing->batch)
        text_line(topic->text, _("The last batch is short: n is %zu."), slice->size);
}

static void say_row(const struct topic *topic)
{
    const struct machine *machine = topic->machine;
    if (topic->recipe->method == METHOD_SGD)
        text_line(topic->text, _("This row alone decides update %lu."),
                  (unsigned long)machine->at.update);
    else
        text_line(topic->text,
                  _("This is %zu of %zu. a and b stand still until all have been summed."),
                  machine->at.row, machine->slice.size);
}

static void say_error(const struct topic *topic)
{
    double e = topic->machine->scratch.e;
    text_line(topic->text, "%s",
              e < 0   ? _("The prediction is too low.")
              : e > 0 ? _("The prediction is too high.")
                      : _("The prediction is exactly right."));
    text_line(topic->text, _("This is one row's loss; the chart shows the mean over all rows."));
}

static void say_why_gradient(const struct topic *topic)
{
    if (topic->recipe->model != MODEL_LINE)
        text_line(topic->text, _("By the chain rule, it is e times how fast p changes with %s."),
                  topic_name(topic, VARIABLE_WEIGHT).text);
    else if (topic->j == topic->features)
        text_line(topic->text, _("b shifts every prediction alike, so its gradient has no x."));
    else if (topic->features == 1)
        text_line(topic->text, _("x is there because a change in a moves p by x times as much."));
    else
        text_line(topic->text, _("Each weight's gradient multiplies e by its own feature."));
}

static void say_gradient(const struct topic *topic, double gradient)
{
    struct numeral weight = topic_name(topic, VARIABLE_WEIGHT);
    size_t row = topic->machine->scratch.row + 1;
    if (gradient != 0)
        text_line(topic->text,
                  gradient < 0
                      ? _("Row %zu pulls %s up.\nRaising it would lower this row's loss.")
                      : _("Row %zu pulls %s down.\nLowering it would lower this row's loss."),
                  row, weight.text);
    else if (topic->j < topic->features && topic_value(topic, VARIABLE_X) == 0)
        text_line(topic->text, _("Row %zu has x = 0: no pull on %s."), row, weight.text);
    else
        text_line(topic->text, _("Row %zu does not pull %s either way."), row, weight.text);
    say_why_gradient(topic);
}

static void say_addition(const struct topic *topic)
{
    double gradient[MAX_PARAMETERS];
    problem_row_gradient(topic->run->problem, topic->recipe, topic->machine->weights,
                         topic->machine->scratch.row, gradient);
    say_gradient(topic, gradient[topic->j]);
    text_line(topic->text, _("Only the sum changes; the parameters wait."));
}

static void say_combination(const struct topic *topic)
{
    if (topic->recipe->reduce == REDUCE_SUM)
        text_line(topic->text, _("A sum: more rows make a longer step."));
    else
        text_line(topic->text, _("This is the mean of the rows' gradients."));
    text_line(topic->text, _("It points uphill, so the update goes the other way."));
}

static void say_line(const struct topic *topic, enum operation operation)
{
    switch (operation) {
    case OP_START:
        say_start(topic);
        break;
    case OP_SCALE:
        say_scale(topic);
        break;
    case OP_CONSTANTS:
        say_constants(topic);
        break;
    case OP_FORGET:
        text_line(topic->text, _("The optimizer starts with no memory of earlier gradients."));
        break;
    case OP_EPOCH:
        say_epoch(topic);
        break;
    case OP_SCHEDULE:
        text_line(topic->text, _("This rate holds for the whole epoch."));
        text_line(topic->text,
                  _("Long steps early cover ground; short ones later calm the noise."));
        break;
    case OP_SHUFFLE:
        say_shuffle(topic);
        break;
    case OP_BATCH:
        say_batch(topic);
        break;
    case OP_CLEAR:
        text_line(topic->text, _("The sums start afresh, to gather each row's gradient."));
        break;
    case OP_ROW:
        say_row(topic);
        break;
    case OP_PREDICT:
        text_line(topic->text, _("That is the prediction for row %zu, whose true y is %s."),
                  topic->machine->scratch.row + 1,
                  topic_shown(topic, topic_value(topic, VARIABLE_Y)).text);
        break;
    case OP_ERROR:
        say_error(topic);
        break;
    case OP_GRADIENT:
        say_gradient(topic, topic_value(topic, VARIABLE_GRADIENT));
        break;
    case OP_ADD:
        say_addition(topic);
        break;
    case OP_COMBINE:
        say_combination(topic);
        break;
    case OP_VELOCITY:
        commentary_on_velocity(topic);
        break;
    case OP_SQUARES:
        commentary_on_squares(topic);
        break;
    case OP_UNBIAS_VELOCITY:
    case OP_UNBIAS_SQUARES:
        text_line(topic->text,
                  _("t is the update. The mean started at 0, and this makes up for that."));
        break;
    case OP_UPDATE:
        commentary_on_update(topic);
        break;
    case OP_PLATEAU:
        commentary_on_plateau(topic);
        break;
    case OP_EPSILON:
        commentary_on_epsilon(topic);
        break;
    case OP_RETURN:
        commentary_on_return(topic);
        break;
    }
}

void commentary_write(const struct run *run, int digits, size_t feature, struct text *text)
{
    const struct listing *listing = run_listing(run);
    const struct line *line = &listing->lines[run_machine(run)->at.line];
    size_t features = listing->shape.features;
    struct topic topic = {
        .run = run,
        .program = &run->timeline->program,
        .listing = listing,
        .recipe = &listing->recipe,
        .machine = run_machine(run),
        .before = &run->timeline->before,
        .j = line->group == GROUP_B ? features
             : feature < features   ? feature
                                    : 0,
        .features = features,
        .digits = digits,
        .text = text,
    };
    /* What is true of the right line need not be true of a mistaken one. */
    if (line->wrong && topic.machine->stop != STOP_OVERFLOW)
        text_line(text, "%s", names_mistake(listing->recipe.mistake));
    else
        say_line(&topic, line->operation);
    if (features > 1 && line->group == GROUP_A)
        text_line(text, _("a[%zu] is the weight of %s."), topic.j + 1,
                  run->problem->table->columns[topic.j].name);
}
