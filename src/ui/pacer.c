#include "ui/pacer.h"

#include <math.h>

#define SLOW_LINK_BYTES_A_SECOND 5500.0
#define BACKLOG_ALLOWED 700.0

/* A held key repeats faster than this, and a pause this long ends a burst of keys. */
#define REPEAT_SECONDS 0.06
#define BURST_SECONDS 0.15

/* An answer this late has been lost. */
#define ANSWER_SECONDS 3.0

static double backlog_at(const struct pacer *pacer, double now)
{
    return fmax(0, pacer->backlog - (now - pacer->backlog_time) * SLOW_LINK_BYTES_A_SECOND);
}

double pacer_delay(struct pacer *pacer, double now, bool playing)
{
    if (pacer->answers && pacer->waiting) {
        if (now < pacer->asked_time + ANSWER_SECONDS)
            return pacer->asked_time + ANSWER_SECONDS - now;
        pacer->answers = false;
    }
    double delay = fmax(0, backlog_at(pacer, now) - BACKLOG_ALLOWED) / SLOW_LINK_BYTES_A_SECOND;
    pacer->keys_are_single &= !playing;
    if (delay == 0 || playing || pacer->answers)
        return delay;
    /* On a terminal that never answers, only a held key has to wait. */
    double until_released = pacer->key_time + REPEAT_SECONDS - now;
    pacer->keys_are_single |= until_released <= 0;
    return pacer->keys_are_single ? 0 : fmin(delay, until_released);
}

void pacer_sent(struct pacer *pacer, double now, size_t bytes)
{
    double earlier = pacer->keys_are_single ? 0 : backlog_at(pacer, now);
    pacer->backlog = earlier + (double)bytes;
    pacer->backlog_time = now;
    pacer->sent_since_asking += (double)bytes;
}

void pacer_key(struct pacer *pacer, double now)
{
    pacer->keys_are_single &= now - pacer->key_time < BURST_SECONDS;
    pacer->key_time = now;
}

bool pacer_should_ask(struct pacer *pacer, double now)
{
    if (pacer->waiting)
        return false;
    pacer->waiting = true;
    pacer->asked_time = now;
    pacer->sent_since_asking = 0;
    return true;
}

void pacer_caught_up(struct pacer *pacer, double now)
{
    pacer->backlog = fmin(backlog_at(pacer, now), pacer->sent_since_asking);
    pacer->backlog_time = now;
    pacer->waiting = pacer->keys_are_single = false;
    pacer->answers = true;
}
