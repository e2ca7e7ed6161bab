#include "check/label.h"

#include "base/array.h"
#include "base/hash.h"
#include "check/plain_text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>
#include <wctype.h>

enum { FIRST_IDEOGRAPH = 0x2e80, WORD_BYTES = 128, SHORT_WORD = 2 };

/* In these lists, # stands for any index. */
#define WEIGHTS "a w k slope weight coef coefficient 斜率 权重"
#define INTERCEPTS "b c intercept bias theta0 θ0 beta0 β0 b0 intercepto sesgo biais 切片 截距 偏置"
#define VECTORS "theta θ β m weights coefs param parameter a# b# w# theta# θ# beta# β# 参数"
#define GRADIENTS "grad gradient derivative deriv 梯度 导数"
#define LOSSES "loss losses cost j f 损失 代价"
#define METRICS "mse 均方误差"
#define OTHERS                                                                                     \
    "time elapsed took lr rate alpha α eta momentum acc accuracy r2 mae score row sample shape "  \
    "size seed tol tolerance pred predict prediction predicted mean std max " OTHERS_IN_CHINESE
#define OTHERS_IN_CHINESE "学习率 时间 耗时 准确率 预测"
#define COUNTERS "epoch iter iteration step update batch"
#define QUOTES "true actual expected sklearn exact closed normal polyfit lstsq ols analytical 真实"
/* These turn a loss or a gradient into something else. */
#define QUALIFIERS "test val validation change delta diff reduction norm length min best 测试 验证"

/* Chinese has no spaces, so its words are found anywhere in a run of characters. */
static bool is_listed(const char *list, const char *word)
{
    for (size_t length = 0; *list; list += length + (list[length] == ' ')) {
        length = strcspn(list, " ");
        size_t stem = length - (list[length - 1] == '#');
        for (const char *at = word; *at && (at == word || (unsigned char)*list >= 0xe4); at++)
            if (!strncmp(at, list, stem) &&
                (stem < length ? isdigit((unsigned char)at[stem])
                               : !at[stem] || (unsigned char)*list >= 0xe4 ||
                                     (stem > SHORT_WORD && !strcmp(at + stem, "s"))))
                return true;
    }
    return false;
}

size_t label_word_length(const char *text)
{
    const char *end = text;
    const char *next = text;
    wchar_t c = text_next(&next);
    bool is_chinese = c >= FIRST_IDEOGRAPH;
    for (; iswalpha((wint_t)c) && (c >= FIRST_IDEOGRAPH) == is_chinese; c = text_next(&next))
        end = next;
    size_t length = (size_t)(end - text);
    size_t mark = *end && strchr("_[(", *end);
    size_t digits = strspn(end + mark, DIGITS);
    const char *after = end + mark + digits;
    if (length == 0 || is_chinese || digits == 0 || digits > 2 ||
        (*after == '.' && isdigit((unsigned char)after[1])) || !strncmp(text, "epoch", 5) ||
        !strncmp(text, "it", 2) || !strncmp(text, "step", 4))
        return length;
    bool is_closed = *end == '[' ? *after == ']' : *end == '(' && *after == ')';
    return is_closed || !mark || *end == '_' ? length + mark + digits + is_closed : length;
}

size_t label_stem_length(const char *word, size_t length, const struct vocabulary *vocabulary)
{
    for (size_t j = 0; j < vocabulary->count && !vocabulary->intercept; j++) {
        size_t stem = strlen(vocabulary->names[j].text);
        if (!strncasecmp(word, vocabulary->names[j].text, stem) &&
            strspn(word + stem, "_[(" DIGITS))
            return MIN(stem, length);
    }
    return length;
}

/* A bit for each parameter that a word may be the name of. */
static uint64_t parameters_called(const char *word, const struct vocabulary *vocabulary)
{
    for (size_t j = 0; j < vocabulary->count; j++)
        if (!strcasecmp(word, vocabulary->names[j].text))
            return BIT(j);
    if (is_listed(INTERCEPTS, word))
        return vocabulary->intercept ? vocabulary->intercept : EVERY_BIT;
    return is_listed(VECTORS, word)   ? EVERY_BIT
           : is_listed(WEIGHTS, word) ? ~vocabulary->intercept
                                      : 0;
}

/* "a" and "da" are also words of prose. */
static bool stands_alone(const char *after, const char *end)
{
    after += strspn(after, " ");
    return after >= end || !isalpha((unsigned char)*after) || !strncmp(after, "is ", 3) ||
           !strncmp(after, "and ", 4);
}

/* The last word that is known decides. But "lowest cost at theta" may be either. */
static void take_word(struct label *label, const char *word, const struct vocabulary *vocabulary)
{
    uint64_t named = parameters_called(word, vocabulary);
    uint64_t derived = strchr("dg", *word) && !named ? parameters_called(word + 1, vocabulary) : 0;
    enum label_kind before = label->kind;
    if (named && before >= LABEL_LOSS) {
        label->kind = LABEL_NONE;
    } else if (named | derived) {
        label->parameters = named | derived | (before == LABEL_PARAMETER ? label->parameters : 0);
        label->kind = derived || before == LABEL_GRADIENT ? LABEL_GRADIENT : LABEL_PARAMETER;
    } else if (is_listed(GRADIENTS, word)) {
        label->kind = LABEL_GRADIENT;
    } else if (is_listed(METRICS, word)) {
        label->kind = LABEL_METRIC;
    } else if (is_listed(LOSSES, word) && before != LABEL_METRIC && before != LABEL_GRADIENT) {
        label->kind = LABEL_LOSS;
    } else if (is_listed(OTHERS, word) && before < LABEL_LOSS) {
        label->kind = LABEL_OTHER;
    }
    label->ambiguous =
        named || label->kind != before ? is_listed("m k c gradient", word) : label->ambiguous;
    label->counts = is_listed(COUNTERS, word);
    label->quoted |= is_listed(QUOTES, word);
}

struct label label_read(const char *text, const char *end, const struct vocabulary *vocabulary)
{
    struct label label = {.parameters = EVERY_BIT};
    bool is_qualified = false;
    for (const char *after; text < end; text = MAX(after, text + 1)) {
        after = text + MIN(label_word_length(text), (size_t)(end - text));
        char word[WORD_BYTES] = "";
        for (size_t i = 0, length = 0; text + i < after && length + 1 < WORD_BYTES; i++)
            if (!ispunct((unsigned char)text[i]))
                word[length++] = text[i];
        if (!*word)
            continue;
        if (after - text > SHORT_WORD || stands_alone(after, end))
            take_word(&label, word, vocabulary);
        is_qualified |=
            is_listed(QUALIFIERS, word) || (*after == '|' && label.kind == LABEL_GRADIENT);
        label.word = (uint32_t)hash_bytes(0, word, strlen(word)) | 1;
        /* The arguments in J(w, b) label nothing, and those in "w = fit(x, 0.1)" are not w. */
        const char *close = *after == '(' ? memchr(after, ')', (size_t)(end - after)) : NULL;
        label.kind = *after == '(' && !close ? LABEL_NONE : label.kind;
        after = close ? close : after;
    }
    label.kind = is_qualified && label.kind >= LABEL_GRADIENT ? LABEL_OTHER : label.kind;
    return label;
}
