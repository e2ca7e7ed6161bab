#include "descent/mistake.h"

bool mistake_applies(const struct recipe *recipe, size_t rows)
{
    bool sums = recipe->method != METHOD_SGD;
    switch (recipe->mistake) {
    case MISTAKE_SUM:
    case MISTAKE_DIVIDED_TWICE:
        return sums && recipe->reduce == REDUCE_MEAN;
    case MISTAKE_MEAN:
        return sums && recipe->reduce == REDUCE_SUM;

    case MISTAKE_MISSING_X:
        return recipe->model == MODEL_LINE;
    case MISTAKE_OFF_BY_ONE:
        return recipe->epochs > 0;
    case MISTAKE_UNSCALED:
        return recipe->scale != SCALE_NONE;
    case MISTAKE_NO_SHUFFLE:
        return recipe->method != METHOD_BGD && recipe->order != ORDER_FILE;
    case MISTAKE_DROPPED_BATCH:
        return recipe->method == METHOD_MINIBATCH && recipe->order != ORDER_RANDOM &&
               rows > recipe->batch && rows % recipe->batch != 0;
    case MISTAKE_DAMPED_MOMENTUM:
        return recipe->optimizer == OPTIMIZER_MOMENTUM || recipe->optimizer == OPTIMIZER_NESTEROV;
    default:
        return true;
    }
}

struct recipe mistake_commit(const struct recipe *recipe, size_t rows)
{
    struct recipe wrong = *recipe;
    if (!mistake_applies(recipe, rows))
        wrong.mistake = MISTAKE_NONE;
    if (wrong.mistake == MISTAKE_SUM)
        wrong.reduce = REDUCE_SUM;
    if (wrong.mistake == MISTAKE_MEAN)
        wrong.reduce = REDUCE_MEAN;
    if (wrong.mistake == MISTAKE_UNSCALED)
        wrong.scale = SCALE_NONE;
    if (wrong.mistake == MISTAKE_NO_SHUFFLE)
        wrong.order = ORDER_FILE;
    /* SGD has sums to forget to zero only if it is written as batches of one row. */
    if (wrong.mistake == MISTAKE_NO_RESET && wrong.method == METHOD_SGD) {
        wrong.method = METHOD_MINIBATCH;
        wrong.batch = 1;
    }
    return wrong;
}

void mistake_exchange(double *weights, size_t features)
{
    double first = weights[0];
    weights[0] = weights[features];
    weights[features] = first;
}
