#include "teach/practice.h"

#include "support/test.h"

struct run *practice_start(const char *data, const char *words)
{
    struct error error;
    struct settings settings = settings_default();
    ck_assert_msg(settings_set_words(&settings, words, &error), "%s", error.message);
    struct dataset *dataset = dataset_open(data, &settings, NULL, &error);
    ck_assert_msg(dataset, "%s", error.message);
    struct run *run = run_new(dataset, &settings, TIMELINE_CHARTED, NULL, &error);
    ck_assert_msg(run, "%s", error.message);
    return run;
}

struct run *practice_at(const char *data, const char *words, uint64_t update, uint64_t line)
{
    struct error error;
    struct run *run = practice_start(data, words);
    ck_assert(run_go_to(run, (struct bookmark){update, line, 0}, NULL, &error));
    return run;
}

struct run *practice_finished(const char *data, const char *words)
{
    struct run *run = practice_start(data, words);
    ck_assert(timeline_seek_end(run->timeline, NULL));
    return run;
}

void practice_free(struct run *run)
{
    struct dataset *dataset = run->dataset;
    run_free(run);
    dataset_free(dataset);
}
