/* The table of settings. */
#include "study/settings.h"

#include "base/number.h"

#include <stddef.h>
#include <string.h>

#define FIELD(member) offsetof(struct settings, member)

static const struct option_type types[SETTING_COUNT] = {
    [SETTING_METHOD] = {"method", VALUE_CHOICE, FIELD(recipe.method), "NAME",
                        N_("An update uses all rows, one row, or a batch (default: sgd)."),
                        CHOICES("bgd", "sgd", "minibatch")},
    [SETTING_RATE] = {"rate", VALUE_POSITIVE, FIELD(recipe.rate), "RATE",
                      N_("The learning rate (default: 0.2, or less if the data needs it)."),
                      .most = 1e100},
    [SETTING_EPOCHS] = {"epochs", VALUE_WHOLE, FIELD(recipe.epochs), "N",
                        N_("Passes over the data (default: 200)."), .most = MAX_EPOCHS},
    [SETTING_BATCH] = {"batch", VALUE_WHOLE, FIELD(recipe.batch), "N",
                       N_("Rows in a mini-batch (default: half the rows, at most 10)."), .least = 1,
                       .most = MAX_ROWS},
    [SETTING_INIT] = {"init", VALUE_NUMBERS, FIELD(init), "A,B",
                      N_("The starting point, in scaled units (default: all 0)."), .most = 1e100},
    [SETTING_SCALE] = {"scale", VALUE_CHOICE, FIELD(recipe.scale), "NAME",
                       N_("How x and y are scaled (default: minmax)."),
                       CHOICES("minmax", "zscore", "zscore-sample", "none")},
    [SETTING_RAW_Y] = {"raw-y", VALUE_FLAG, FIELD(recipe.raw_y), NULL,
                       N_("Scale only x, and leave y as it is."), .most = 0},
    [SETTING_LOSS] = {"loss", VALUE_CHOICE, FIELD(recipe.loss), "NAME",
                      N_("The mean of e^2/2, or of e^2 (default: half)."), CHOICES("half", "mse")},
    [SETTING_REDUCE] = {"reduce", VALUE_CHOICE, FIELD(recipe.reduce), "NAME",
                        N_("How a batch's gradients combine (default: mean)."),
                        CHOICES("mean", "sum")},
    [SETTING_ORDER] = {"order", VALUE_CHOICE, FIELD(recipe.order), "NAME",
                       N_("The order of the rows in each epoch (default: shuffle)."),
                       CHOICES("shuffle", "reshuffle", "file", "random")},
    [SETTING_SEED] = {"seed", VALUE_WHOLE, FIELD(recipe.seed), "N",
                      N_("As np.random.seed (default: 1)."), .most = UINT32_MAX},
    [SETTING_OPTIMIZER] = {"optimizer", VALUE_CHOICE, FIELD(recipe.optimizer), "NAME",
                           N_("How a gradient becomes a step (default: plain)."),
                           CHOICES("plain", "momentum", "nesterov", "adagrad", "rmsprop", "adam")},
    [SETTING_BETA] = {"beta", VALUE_SHARE, FIELD(recipe.beta), "SHARE",
                      N_("Momentum, RMSProp's decay and Adam's first beta (default: 0.9)."),
                      .most = 1},
    [SETTING_BETA2] = {"beta2", VALUE_SHARE, FIELD(recipe.beta2), "SHARE",
                       N_("Adam's second beta (default: 0.999)."), .most = 1},
    [SETTING_SCHEDULE] = {"schedule", VALUE_CHOICE, FIELD(recipe.schedule), "NAME",
                          N_("How the rate falls from epoch to epoch (default: constant)."),
                          CHOICES("constant", "step", "inverse", "cosine", "plateau")},
    [SETTING_DECAY] = {"decay", VALUE_POSITIVE, FIELD(recipe.decay), "SHARE",
                       N_("What step and plateau multiply the rate by (default: 0.5)."), .most = 1},
    [SETTING_PERIOD] = {"period", VALUE_WHOLE, FIELD(recipe.period), "N",
                        N_("The epochs that step, inverse and plateau count in (default: 20)."),
                        .least = 1, .most = MAX_EPOCHS},
    [SETTING_EPSILON] = {"epsilon", VALUE_OPTIONAL, FIELD(recipe.epsilon), "SIZE",
                         N_("Stop after an epoch that moved every parameter less than this."),
                         .most = 1e100},
    [SETTING_MODEL] = {"model", VALUE_CHOICE, FIELD(recipe.model), "NAME",
                       N_("What is fitted to the data (default: line)."),
                       CHOICES("line", "sine", "product", "sigmoid")},
    [SETTING_MISTAKE] = {"mistake", VALUE_CHOICE, FIELD(recipe.mistake), "NAME",
                         N_("Put a common mistake into the listing."),
                         CHOICES("none", "a-first", "b-first", "sum", "mean", "double-gradient",
                                 "half-gradient", "divided-twice", "wrong-sign", "missing-x",
                                 "swapped", "no-reset", "off-by-one", "unscaled", "no-shuffle",
                                 "dropped-batch", "damped-momentum")},
    [SETTING_X] = {"x", VALUE_TEXTS, FIELD(x), "COLUMNS",
                   N_("The features, by name or number, separated by commas."), .most = 0},
    [SETTING_Y] = {"y", VALUE_TEXT, FIELD(y), "COLUMN",
                   N_("The column to predict, by name or number."), .most = 0},
    [SETTING_DELIMITER] = {"delimiter", VALUE_DELIMITER, FIELD(delimiter), "CHAR",
                           N_("What separates the cells: a character, tab or space."), .most = 0},
    [SETTING_DECIMAL] = {"decimal", VALUE_CHOICE, FIELD(decimal), "MARK",
                         N_("The decimal mark, where the file leaves it open."),
                         CHOICES("auto", "point", "comma")},
    [SETTING_ENCODING] = {"encoding", VALUE_TEXT, FIELD(encoding), "NAME",
                          N_("The file's encoding, such as gbk or utf-16 (default: UTF-8)."),
                          .most = 0},
    [SETTING_AT] = {"at", VALUE_BOOKMARK, FIELD(at), "UPDATE[:LINE[:ROW]]",
                    N_("Open after an update, or on one of its lines."), .most = 0},
    [SETTING_VIEW] = {"view", VALUE_CHOICE, FIELD(view), "NAME",
                      N_("The chart shown first (default: loss)."),
                      CHOICES("loss", "fit", "map", "pulls")},
    [SETTING_ASCII] = {"ascii", VALUE_FLAG, FIELD(ascii), NULL,
                       N_("Draw with ASCII characters only."), .most = 0},
    [SETTING_BRAILLE] = {"braille", VALUE_FLAG, FIELD(braille), NULL,
                         N_("Draw finer charts with Braille dots."), .most = 0},
    [SETTING_NO_COLOR] = {"no-color", VALUE_FLAG, FIELD(no_color), NULL, N_("Use no colour."),
                          .most = 0},
    [SETTING_DIGITS] = {"digits", VALUE_WHOLE, FIELD(digits), "N",
                        N_("Significant digits shown (default: 4 on screen, 7 in reports)."),
                        .least = 1, .most = NUMBER_MAX_DIGITS},
    [SETTING_LANG] = {"lang", VALUE_CHOICE, FIELD(language), "NAME",
                      N_("English or Chinese (default: the locale's)."), CHOICES("en", "zh")},
};

const struct option_type *setting_type(enum setting setting)
{
    return &types[setting];
}

bool setting_find(const char *name, enum setting *setting)
{
    for (int i = 0; i < SETTING_COUNT; i++) {
        if (strcmp(name, types[i].name) == 0) {
            *setting = (enum setting)i;
            return true;
        }
    }
    return false;
}

struct settings settings_default(void)
{
    return (struct settings){
        .recipe = {.method = METHOD_SGD,
                   .rate = 0.2,
                   .epochs = 200,
                   .batch = 10,
                   .seed = 1,
                   .beta = 0.9,
                   .beta2 = 0.999,
                   .decay = 0.5,
                   .period = 20},
        .digits = 4,
    };
}

bool settings_in_use(const struct settings *settings, enum setting setting)
{
    const struct recipe *recipe = &settings->recipe;
    bool cuts = recipe->schedule == SCHEDULE_STEP || recipe->schedule == SCHEDULE_PLATEAU;
    switch (setting) {
    case SETTING_BATCH:
        return recipe->method == METHOD_MINIBATCH;
    case SETTING_RAW_Y:
        return recipe->scale != SCALE_NONE;
    case SETTING_REDUCE:
        return recipe->method != METHOD_SGD;
    case SETTING_ORDER:
        return recipe->method != METHOD_BGD;
    case SETTING_SEED:
        return recipe->method != METHOD_BGD && recipe->order != ORDER_FILE;
    case SETTING_BETA:
        return recipe->optimizer != OPTIMIZER_PLAIN && recipe->optimizer != OPTIMIZER_ADAGRAD;
    case SETTING_BETA2:
        return recipe->optimizer == OPTIMIZER_ADAM;
    case SETTING_DECAY:
        return cuts;
    case SETTING_PERIOD:
        return cuts || recipe->schedule == SCHEDULE_INVERSE;
    default:
        return true;
    }
}
