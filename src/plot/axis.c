#include "plot/axis.h"

#include "base/array.h"

#include <string.h>

/* An axis keeps within these, where the arithmetic on it can neither overflow nor vanish. */
#define LARGEST 1e305
#define SMALLEST 1e-305

/* A range narrower than this share of its values has no ticks that a double can tell apart. */
#define NARROWEST 1e-12

void extent_add(struct extent *extent, double value)
{
    if (isfinite(value))
        *extent = (struct extent){MIN(extent->low, value), MAX(extent->high, value)};
}

double axis_round_step(double least)
{
    double power = pow(10, floor(log10(least)));
    double lead = least / power - 1e-9;
    return power * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
}

static bool is_log(enum axis_kind kind)
{
    return kind == AXIS_LOG || kind == AXIS_LOG_ZERO;
}

/* A third of a power of ten stands for ticks at 1, 2, 5, and a half for 1, 3. */
static double step_from(enum axis_kind kind, double least)
{
    if (is_log(kind) && least <= 1)
        return least <= 1.0 / 3 ? 1.0 / 3 : least <= 0.5 ? 0.5 : 1;
    return axis_round_step(kind == AXIS_COUNT ? MAX(least, 1) : least);
}

/* The extent in the axis's own measure, wide enough to hold two ticks. */
static struct extent measured(struct extent extent, enum axis_kind kind)
{
    if (extent.low > extent.high)
        extent = is_log(kind) ? (struct extent){0.1, 1} : (struct extent){0, 1};
    double least = is_log(kind) ? SMALLEST : -LARGEST;
    double low = CLAMP(extent.low, least, LARGEST);
    double high = CLAMP(extent.high, least, LARGEST);
    if (kind == AXIS_COUNT)
        return (struct extent){low, MAX(high, low + 1)};
    double size = MAX(fabs(low), fabs(high));
    double width = MAX(size * NARROWEST, 100 * SMALLEST);
    if (is_log(kind)) {
        low = log10(low);
        high = log10(high);
        width = 0.7;
    } else if (size == 0) {
        high = 1;
    } else if (low == high) {
        width = MAX(width, size / 2);
    }
    double lack = MAX(0, width - (high - low));
    return (struct extent){low - lack / 2, high + lack / 2};
}

static struct extent rounded_outwards(struct extent extent)
{
    double grain = axis_round_step((extent.high - extent.low) / 25);
    return (struct extent){floor(extent.low / grain + 1e-9) * grain,
                           ceil(extent.high / grain - 1e-9) * grain};
}

/* The axis with this step that spreads the extent widest. Its cells_per_step is 0 if none does. */
static struct axis spread(struct extent extent, enum axis_kind kind, int cells, double step)
{
    int reserved = kind == AXIS_LOG_ZERO && cells > 1;
    struct axis axis = {kind, cells, step, 0, 0};
    double low = extent.low / step;
    double high = extent.high / step;
    for (int each = (int)MIN(cells / (high - low), 4 * cells); each > 0; each--) {
        double first = floor(low * each + 0.4);
        double spare = cells - 1 - reserved - (ceil(high * each - 0.4) - first);
        if (spare >= 0) {
            axis.cells_per_step = each;
            axis.first = first - reserved - floor(spare / 2);
            if (low >= 0 && !is_log(kind)) /* a count or a loss is never negative */
                axis.first = MAX(axis.first, 0);
            break;
        }
    }
    return axis;
}

/* How many cells apart ticks must be for their labels to be read at a glance. */
static int room_needed(const struct axis *axis, enum axis_direction direction)
{
    if (!axis->cells_per_step)
        return 1;
    if (direction == AXIS_UP)
        return axis->cells < 5 ? 1 : axis->cells < 14 ? 2 : 3;
    struct tick ticks[AXIS_MOST_TICKS];
    int room = axis->cells < 40 ? 5 : axis->cells < 100 ? 7 : 10;
    for (int i = axis_ticks(axis, ticks); i-- > 0;)
        room = MAX(room, (int)strlen(ticks[i].label.text) + 3);
    return MIN(room, axis->cells / 2);
}

struct axis axis_covering(struct extent extent, enum axis_kind kind, enum axis_direction direction,
                          int cells)
{
    extent = rounded_outwards(measured(extent, kind));
    double width = extent.high - extent.low;
    double step = step_from(kind, width / CLAMP(cells, 1, AXIS_MOST_TICKS / 2));
    struct axis axis = spread(extent, kind, cells, step);
    while (step < 2 * width && axis.cells_per_step < room_needed(&axis, direction)) {
        struct axis next = spread(extent, kind, cells, step_from(kind, step * 1.2));
        struct tick ticks[AXIS_MOST_TICKS];
        if (axis.cells_per_step && next.cells_per_step && axis_ticks(&next, ticks) < 2)
            break;
        axis = next;
        step = next.step;
    }
    /* With few cells, whole cells to a step can waste many: fewer ticks may waste less. */
    struct axis sparser = spread(extent, kind, cells, step_from(kind, step * 1.2));
    if ((cells < 14 ? 2 : 3) * sparser.cells_per_step <= cells &&
        sparser.cells_per_step * (step / sparser.step) > 1.15 * axis.cells_per_step)
        return sparser;
    axis.cells_per_step = MAX(axis.cells_per_step, 1);
    return axis;
}

double axis_place(const struct axis *axis, double value)
{
    if (is_log(axis->kind) && value <= 0)
        return axis->kind == AXIS_LOG_ZERO ? 0 : -1e9;
    double measure = is_log(axis->kind) ? log10(MAX(SMALLEST, value)) : value;
    double place = measure / axis->step * axis->cells_per_step - axis->first;
    return isnan(place) ? place : CLAMP(place, -1e150, 1e150);
}

double axis_value(const struct axis *axis, double place)
{
    double measure = (place + axis->first) / axis->cells_per_step * axis->step;
    return is_log(axis->kind) ? pow(10, measure) : measure;
}

static struct tick nth_tick(const struct axis *axis, double nth)
{
    double value = nth * axis->step;
    int digits = 1;
    if (is_log(axis->kind)) {
        double power = floor(value + 1e-9);
        double part = value - power;
        value = pow(10, power) * (part < 0.1 ? 1 : part < 0.4 ? 2 : part < 0.6 ? 3 : 5);
    } else if (nth != 0) {
        digits = (int)log10(fabs(nth)) + 2;
    }
    double place = value > 0 || !is_log(axis->kind) ? axis_place(axis, value) : -1;
    bool shown = isfinite(value) && place > -0.5 && place < axis->cells - 0.5 &&
                 (value >= SMALLEST || !is_log(axis->kind));
    return (struct tick){shown ? (int)lround(place) : -1, number_short(value, MIN(digits, 15))};
}

int axis_ticks(const struct axis *axis, struct tick ticks[AXIS_MOST_TICKS])
{
    int count = 0;
    if (axis->kind == AXIS_LOG_ZERO)
        ticks[count++] = (struct tick){0, {"0"}};
    double first = floor(axis->first / axis->cells_per_step);
    for (int i = 0; i <= axis->cells / axis->cells_per_step + 1 && count < AXIS_MOST_TICKS; i++) {
        struct tick tick = nth_tick(axis, first + i);
        if (tick.cell > (count ? ticks[count - 1].cell : -1))
            ticks[count++] = tick;
    }
    return count;
}
