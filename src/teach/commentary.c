#include "teach/commentary.h"

#include "base/array.h"
#include "descent/ground.h"
#include "teach/formula.h"
#include "teach/names.h"

/* The line being spoken of, and the parameter that it works on. */
struct scene {
    const struct run *run;
    const struct program *program;
    const struct listing *listing;
    const struct recipe *recipe;
    const struct machine *machine, *before;
    size_t j, features;
    int digits;
    struct text *text;
};

static struct numeral name(const struct scene *scene, enum variable variable)
{
    return variable_name(variable, scene->j, scene->features);
}

static double value(const struct scene *scene, enum variable variable)
{
    return variable_value(variable, scene->j, scene->machine, scene->program);
}

static struct numeral shown(const struct scene *scene, double number)
{
    return number_short(number, scene->digits);
}

/* For a figure that the working does not derive, whose last digit a student could not match. */
static struct numeral roughly(const struct scene *scene, double number)
{
    return number_short(number, MAX(1, scene->digits - 1));
}

static bool is_simple_line(const struct scene *scene)
{
    return scene->recipe->model == MODEL_LINE && scene->features == 1;
}

static void say_start(const struct scene *scene)
{
    text_line(scene->text, _("A first guess. Its loss is %s."),
              shown(scene, run_history(scene->run)->tally.start_loss).text);
}

static void say_scale(const struct scene *scene)
{
    if (scene->recipe->scale == SCALE_NONE) {
        text_line(scene->text, _("The rate must suit these units."));
        return;
    }
    text_line(scene->text, _("Now one rate suits every parameter."));
    if (scene->recipe->scale != SCALE_MINMAX)
        text_line(scene->text,
                  _("A z-score takes away the mean and divides by the standard deviation; m is "
                    "the number of rows."));
    text_line(scene->text, _("The parameters and the loss are in scaled units from here on."));
}

static void say_constants(const struct scene *scene)
{
    enum optimizer optimizer = scene->recipe->optimizer;
    if (optimizer_has_velocity(optimizer))
        text_line(scene->text, _("Each update keeps the share beta of the velocity."));
    if (optimizer == OPTIMIZER_RMSPROP)
        text_line(scene->text, _("Each update keeps the share beta of the running squares."));
    if (optimizer_has_squares(optimizer))
        text_line(scene->text, _("eps only keeps a divisor from being 0."));
}

static void say_epoch(const struct scene *scene)
{
    size_t updates = scene->listing->updates_per_epoch;
    text_line(scene->text,
              PLURAL(updates, "Epoch %lu is one pass over the data, for %zu update.",
                     "Epoch %lu is one pass over the data, in %zu updates."),
              (unsigned long)scene->machine->slice.epoch + 1, updates);
}

static void say_shuffle(const struct scene *scene)
{
    size_t rows = scene->run->problem->rows;
    if (scene->recipe->order == ORDER_RANDOM) {
        text_line(scene->text, _("A row can come up twice, or not at all."));
        text_line(scene->text, _("np.random.randint(%zu) draws the same rows, counting from 0."),
                  rows);
        return;
    }
    text_line(scene->text, _("Each row comes up once."));
    if (scene->recipe->order == ORDER_SHUFFLE)
        text_line(scene->text, _("np.random.permutation(%zu) gives this order, counting from 0."),
                  rows);
    else
        text_line(scene->text, _("np.random.shuffle of the last order gives this one."));
}

static void say_batch(const struct scene *scene)
{
    const struct slice *slice = &scene->machine->slice;
    text_line(scene->text, _("Batch %zu of %zu decides update %lu."),
              slice->first / scene->listing->batch + 1, scene->listing->updates_per_epoch,
              (unsigned long)scene->machine->at.update);
    if (slice->size < scene->listing->batch)
        text_line(scene->text, _("The last batch is short: n is %zu."), slice->size);
}

static void say_row(const struct scene *scene)
{
    const struct machine *machine = scene->machine;
    if (scene->recipe->method == METHOD_SGD)
        text_line(scene->text, _("This row alone decides update %lu."),
                  (unsigned long)machine->at.update);
    else
        text_line(scene->text,
                  _("This is %zu of %zu. a and b stand still until all have been summed."),
                  machine->at.row, machine->slice.size);
}

static void say_error(const struct scene *scene)
{
    double e = scene->machine->scratch.e;
    text_line(scene->text, "%s",
              e < 0   ? _("The prediction is too low.")
              : e > 0 ? _("The prediction is too high.")
                      : _("The prediction is exactly right."));
    text_line(scene->text, _("This is one row's loss; the chart shows the mean over all rows."));
}

static void say_why_gradient(const struct scene *scene)
{
    if (scene->recipe->model != MODEL_LINE)
        text_line(scene->text, _("By the chain rule, it is e times how fast p changes with %s."),
                  name(scene, VARIABLE_WEIGHT).text);
    else if (scene->j == scene->features)
        text_line(scene->text, _("b shifts every prediction alike, so its gradient has no x."));
    else if (scene->features == 1)
        text_line(scene->text, _("x is there because a change in a moves p by x times as much."));
    else
        text_line(scene->text, _("Each weight's gradient multiplies e by its own feature."));
}

static void say_gradient(const struct scene *scene, double gradient)
{
    struct numeral weight = name(scene, VARIABLE_WEIGHT);
    size_t row = scene->machine->scratch.row + 1;
    if (gradient != 0)
        text_line(scene->text,
                  gradient < 0
                      ? _("Row %zu pulls %s up.\nRaising it would lower this row's loss.")
                      : _("Row %zu pulls %s down.\nLowering it would lower this row's loss."),
                  row, weight.text);
    else if (scene->j < scene->features && value(scene, VARIABLE_X) == 0)
        text_line(scene->text, _("Row %zu has x = 0: no pull on %s."), row, weight.text);
    else
        text_line(scene->text, _("Row %zu does not pull %s either way."), row, weight.text);
    say_why_gradient(scene);
}

static void say_addition(const struct scene *scene)
{
    double gradient[MAX_PARAMETERS];
    problem_row_gradient(scene->run->problem, scene->recipe, scene->machine->weights,
                         scene->machine->scratch.row, gradient);
    say_gradient(scene, gradient[scene->j]);
    text_line(scene->text, _("Only the sum changes; the parameters wait."));
}

static void say_combination(const struct scene *scene)
{
    if (scene->recipe->reduce == REDUCE_SUM)
        text_line(scene->text, _("A sum: more rows make a longer step."));
    else
        text_line(scene->text, _("This is the mean of the rows' gradients."));
    text_line(scene->text, _("It points uphill, so the update goes the other way."));
}

static void say_velocity(const struct scene *scene)
{
    struct split split = variable_split_velocity(scene->j, scene->before, scene->machine);
    double carried = split.carried;
    double fresh = split.fresh;
    if (carried == 0) {
        text_line(scene->text, _("Nothing is carried over yet, so all of the velocity is new."));
        return;
    }
    text_line(scene->text, _("About %s is carried over and %s is new."),
              roughly(scene, carried).text, roughly(scene, fresh).text);
    if (carried * fresh > 0)
        text_line(scene->text, _("They agree, so they add up."));
    else if (carried * fresh < 0)
        text_line(scene->text, _("They disagree, so the new gradient brakes."));
}

static void say_squares(const struct scene *scene)
{
    if (scene->recipe->optimizer == OPTIMIZER_ADAGRAD)
        text_line(scene->text, _("The squares only grow, so the steps of %s keep shrinking."),
                  name(scene, VARIABLE_WEIGHT).text);
    else
        text_line(scene->text, _("This is a fading mean of %s^2: how large it has been lately."),
                  name(scene, VARIABLE_GRADIENT).text);
}

static void say_ground(const struct scene *scene)
{
    if (!history_measures_every_update(scene->program))
        return;
    switch (ground_at(scene->run->problem, scene->recipe, run_settled_weights(scene->run))) {
    case GROUND_MINIMUM:
        text_line(
            scene->text, "%s",
            scene->recipe->model == MODEL_LINE
                ? _("The all-rows gradient has vanished: this is the minimum.")
                : _("The all-rows gradient has vanished: a minimum, maybe only a local one."));
        break;
    case GROUND_SADDLE:
        text_line(scene->text,
                  _("The all-rows gradient has vanished at a saddle: one way still leads down."));
        break;
    case GROUND_PLATEAU:
        text_line(
            scene->text,
            _("The all-rows gradient has vanished on a plateau: flat, however high it lies."));
        break;
    case GROUND_SLOPE:
        break;
    }
}

/* For one row and a line, the step can be seen in the picture. */
static bool say_step_of_row(const struct scene *scene, double step)
{
    double e = scene->machine->scratch.e;
    size_t row = scene->machine->scratch.row + 1;
    if (!is_simple_line(scene) || scene->recipe->method != METHOD_SGD || !(e * step < 0))
        return false;
    if (scene->j == 0)
        text_line(
            scene->text,
            e < 0 ? _("Row %zu lies above the line, so da is negative and the slope goes up.")
                  : _("Row %zu lies below the line, so da is positive and the slope goes down."),
            row);
    else
        text_line(scene->text,
                  e < 0
                      ? _("Row %zu lay above the line, so db is negative and the line moves up.")
                      : _("Row %zu lay below the line, so db is positive and the line moves down."),
                  row);
    return true;
}

static void say_step(const struct scene *scene)
{
    enum optimizer optimizer = scene->recipe->optimizer;
    double step = value(scene, VARIABLE_WEIGHT) - scene->before->weights[scene->j];
    struct numeral weight = name(scene, VARIABLE_WEIGHT);
    struct numeral gradient = name(scene, VARIABLE_GRADIENT);
    if (step == 0 && value(scene, VARIABLE_GRADIENT) == 0) {
        text_line(scene->text, _("%s is 0, so %s stays where it is."), gradient.text, weight.text);
    } else if (step == 0) {
        text_line(scene->text, _("The step is too small to change %s."), weight.text);
    } else if (optimizer_has_velocity(optimizer)) {
        struct split split = variable_split_step(scene->j, scene->machine, scene->program);
        text_line(scene->text, _("Of the step, about %s is carried over and %s is new."),
                  roughly(scene, split.carried).text, roughly(scene, split.fresh).text);
    } else if (optimizer != OPTIMIZER_PLAIN) {
        text_line(scene->text, _("Dividing by the root makes the rate for %s about %s."),
                  weight.text, roughly(scene, -step / value(scene, VARIABLE_GRADIENT)).text);
    } else if (!say_step_of_row(scene, step)) {
        text_line(scene->text,
                  step > 0 ? _("%s is negative, so %s goes up.")
                           : _("%s is positive, so %s goes down."),
                  gradient.text, weight.text);
    }
}

static void say_update(const struct scene *scene)
{
    const struct history *history = run_history(scene->run);
    const struct machine *machine = scene->machine;
    if (machine->stop == STOP_OVERFLOW) {
        text_line(scene->text, _("That is past 1e100, so the update is undone and the run stops."));
        return;
    }
    if (scene->features > 1 && scene->j < scene->features)
        text_line(scene->text, _("All weights move at once."));
    say_ground(scene);
    say_step(scene);
    if (machine->updates < machine->at.update) {
        if (!scene->listing->steps_only)
            text_line(scene->text, _("db was worked out before this, from the old values."));
    } else if (history_measures_every_update(scene->program)) {
        text_line(scene->text,
                  history_went_uphill(history) ? _("The all-rows loss rose from %s to %s.")
                                               : _("The all-rows loss went from %s to %s."),
                  shown(scene, history->tally.earlier_loss).text,
                  shown(scene, history->tally.loss).text);
    }
}

static void say_plateau(const struct scene *scene)
{
    const struct machine *machine = scene->machine;
    if (machine->rate != scene->before->rate)
        text_line(scene->text, _("The loss is stuck, so the rate falls from %s to %s."),
                  shown(scene, scene->before->rate).text, shown(scene, machine->rate).text);
    else if (machine->plateau.best != scene->before->plateau.best)
        text_line(scene->text, _("A loss of %s is a new best, so the rate stays."),
                  shown(scene, machine->plateau.best).text);
    else if (machine->plateau.stale == 0)
        text_line(scene->text,
                  _("The loss is stuck, but a cut of 1e-8 or less is skipped, as in PyTorch."));
    else
        text_line(scene->text, _("Epochs without a new best: %lu. The rate stays."),
                  (unsigned long)machine->plateau.stale);
    text_line(scene->text, _("To count, a later loss must beat %s by 0.01%%."),
              shown(scene, machine->plateau.best).text);
}

static void say_epsilon(const struct scene *scene)
{
    text_line(scene->text,
              scene->machine->stop == STOP_EPSILON
                  ? _("The largest move in this epoch was %s, so the run stops.")
                  : _("The largest move in this epoch was %s, so the run goes on."),
              shown(scene, machine_epoch_movement(scene->machine, scene->program)).text);
    text_line(scene->text, _("Small steps do not prove that the best is near."));
}

static void say_return(const struct scene *scene)
{
    size_t length = scene->text->length;
    if (formula_count(scene->program, scene->machine->at.line) > 0)
        text_line(scene->text, _("This undoes the scaling of line 2."));
    say_ground(scene);
    if (scene->text->length == length)
        text_line(scene->text, _("The run is over."));
}

static void say_line(const struct scene *scene, enum operation operation)
{
    switch (operation) {
    case OP_START:
        say_start(scene);
        break;
    case OP_SCALE:
        say_scale(scene);
        break;
    case OP_CONSTANTS:
        say_constants(scene);
        break;
    case OP_FORGET:
        text_line(scene->text, _("The optimizer starts with no memory of earlier gradients."));
        break;
    case OP_EPOCH:
        say_epoch(scene);
        break;
    case OP_SCHEDULE:
        text_line(scene->text, _("This rate holds for the whole epoch."));
        text_line(scene->text,
                  _("Long steps early cover ground; short ones later calm the noise."));
        break;
    case OP_SHUFFLE:
        say_shuffle(scene);
        break;
    case OP_BATCH:
        say_batch(scene);
        break;
    case OP_CLEAR:
        text_line(scene->text, _("The sums start afresh, to gather each row's gradient."));
        break;
    case OP_ROW:
        say_row(scene);
        break;
    case OP_PREDICT:
        text_line(scene->text, _("That is the prediction for row %zu, whose true y is %s."),
                  scene->machine->scratch.row + 1, shown(scene, value(scene, VARIABLE_Y)).text);
        break;
    case OP_ERROR:
        say_error(scene);
        break;
    case OP_GRADIENT:
        say_gradient(scene, value(scene, VARIABLE_GRADIENT));
        break;
    case OP_ADD:
        say_addition(scene);
        break;
    case OP_COMBINE:
        say_combination(scene);
        break;
    case OP_VELOCITY:
        say_velocity(scene);
        break;
    case OP_SQUARES:
        say_squares(scene);
        break;
    case OP_UNBIAS_VELOCITY:
    case OP_UNBIAS_SQUARES:
        text_line(scene->text,
                  _("t is the update. The mean started at 0, and this makes up for that."));
        break;
    case OP_UPDATE:
        say_update(scene);
        break;
    case OP_PLATEAU:
        say_plateau(scene);
        break;
    case OP_EPSILON:
        say_epsilon(scene);
        break;
    case OP_RETURN:
        say_return(scene);
        break;
    }
}

void commentary_write(const struct run *run, int digits, size_t feature, struct text *text)
{
    const struct listing *listing = run_listing(run);
    const struct line *line = &listing->lines[run_machine(run)->at.line];
    size_t features = listing->shape.features;
    struct scene scene = {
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
    if (line->wrong && scene.machine->stop != STOP_OVERFLOW)
        text_line(text, "%s", names_mistake(listing->recipe.mistake));
    else
        say_line(&scene, line->operation);
    if (features > 1 && line->group == GROUP_A)
        text_line(text, _("a[%zu] is the weight of %s."), scene.j + 1,
                  run->problem->table->columns[scene.j].name);
}
