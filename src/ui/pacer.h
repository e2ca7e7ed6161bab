/* Decides when a frame may be sent, so that a slow link drops frames instead of queueing them.
   Over SSH the queue is out of sight, so the pacer assumes a 56 kbit/s link until the terminal
   itself says that it has caught up. */
#ifndef UI_PACER_H
#define UI_PACER_H

#include <stdbool.h>
#include <stddef.h>

/* Starts as {0}. Times are in seconds. */
struct pacer {
    double backlog, backlog_time; /* bytes that may still be on their way, and as of when */
    double sent_since_asking;
    double asked_time, key_time;
    bool waiting;         /* for an answer */
    bool answers;         /* this terminal has answered before */
    bool keys_are_single; /* each key waits for its frame, so keys cannot build a queue */
};

/* How long the next frame must wait; 0 if it can go. `playing` says that more will follow it. */
double pacer_delay(struct pacer *pacer, double now, bool playing);

void pacer_sent(struct pacer *pacer, double now, size_t bytes);
void pacer_key(struct pacer *pacer, double now);

/* Whether to ask the terminal now, for a frame that has to wait. */
bool pacer_should_ask(struct pacer *pacer, double now);
void pacer_caught_up(struct pacer *pacer, double now);

#endif
