#include "base/array.h"
#include "engine/lab.h"
#include "support/test.h"

#include <stdlib.h>

enum { MOST_STOPS = 2000 };

/* What stepping showed at some of a run's positions. */
struct diary {
    size_t count;
    struct position at[MOST_STOPS];
    uint64_t fingerprint[MOST_STOPS];
};

/* Steps to the end, and notes the first line, the last, and about one in `rarity` between. */
static void keep_diary(struct diary *diary, struct run *run, struct chance *chance, int rarity)
{
    diary->count = 0;
    do {
        if (diary->count == 0 || timeline_finished(run->timeline) ||
            (diary->count < MOST_STOPS - 1 && chance_one_in(chance, rarity))) {
            diary->at[diary->count] = run_machine(run)->at;
            diary->fingerprint[diary->count++] = lab_fingerprint(run);
        }
    } while (timeline_step(run->timeline));
}

static void assert_as_stepped(const struct run *run, const struct diary *diary, size_t i)
{
    if (lab_fingerprint(run) == diary->fingerprint[i])
        return;
    struct text command = {0};
    settings_command(&run->settings, "DATA", &command);
    ck_abort_msg("at %d:%d:%d, %d rows,%s", (int)diary->at[i].update, diary->at[i].line + 1,
                 (int)diary->at[i].row, (int)run->matrix->rows, text_string(&command));
}

static void jump_about(struct run *run, const struct diary *diary, struct chance *chance, int jumps)
{
    for (int jump = 0; jump < jumps; jump++) {
        size_t i = (size_t)chance_integer(chance, 0, (int)diary->count - 1);
        timeline_seek(run->timeline, diary->at[i], NULL);
        assert_as_stepped(run, diary, i);
        if (timeline_back(run->timeline))
            timeline_step(run->timeline);
        assert_as_stepped(run, diary, i);
    }
}

static struct dataset *small_table(struct chance *chance)
{
    static const size_t features[] = {1, 1, 1, 1, 2, 3, 4, 5, 8, 9, MAX_FEATURES};
    size_t rows = (size_t)chance_integer(chance, 1, 21);
    return lab_random_table(chance, rows, CHANCE_PICK(chance, features));
}

TEST_EACH(stepping_running_seeking_and_going_back_give_the_same_bits, 4)
{
    struct chance chance = {.state = 100 + (uint64_t)_i};
    struct diary diary;
    for (int trial = 0; trial < 150; trial++) {
        struct dataset *dataset = small_table(&chance);
        struct settings settings = lab_random_settings(&chance, dataset->table);
        struct run *stepped = lab_start(dataset, &settings);
        keep_diary(&diary, stepped, &chance, 3);

        struct run *run = lab_start(dataset, &settings);
        timeline_seek_end(run->timeline, NULL);
        assert_as_stepped(run, &diary, diary.count - 1);
        jump_about(run, &diary, &chance, 12);
        run_free(run);

        struct error error;
        run = run_new(dataset, &settings, TIMELINE_BARE, NULL, &error);
        timeline_seek_end(run->timeline, NULL);
        struct run_outcome bare = run_outcome(run);
        struct run_outcome charted = run_outcome(stepped);
        ck_assert(bare.updates == charted.updates && bare.stop == charted.stop);
        ck_assert(bare.loss == charted.loss && bare.diverged == charted.diverged);
        ck_assert_mem_eq(bare.scaled, charted.scaled, sizeof bare.scaled);
        run_free(run);
        run_free(stepped);
        dataset_free(dataset);
    }
}

TEST(going_back_line_by_line_retraces_every_step)
{
    struct chance chance = {.state = 7};
    struct diary diary;
    for (int trial = 0; trial < 60; trial++) {
        struct dataset *dataset = lab_random_table(&chance, 6, 1);
        struct settings settings = lab_random_settings(&chance, dataset->table);
        struct run *run = lab_start(dataset, &settings);
        keep_diary(&diary, run, &chance, 1);
        for (size_t i = diary.count; i-- > 0;) {
            assert_as_stepped(run, &diary, i);
            ck_assert(timeline_back(run->timeline) == (i > 0));
        }
        run_free(run);
        dataset_free(dataset);
    }
}

/* Each has more strides than there are checkpoints, or batches that are read in several parts. */
static const struct {
    size_t rows, features;
    const char *words;
    enum stop stop;
} long_runs[] = {
    {50, 32, "epochs=250 order=reshuffle optimizer=momentum rate=0.001", STOP_EPOCHS},
    {700, 32, "epochs=20 schedule=plateau period=1", STOP_EPOCHS},
    {300, 1, "model=sine epochs=10 order=random optimizer=adam rate=0.01", STOP_EPOCHS},
    {9, 32, "method=bgd epochs=90000 rate=0.003 epsilon=1e-9", STOP_EPSILON},
    {9, 32, "batch=2 epochs=90000 rate=0.001 mistake=wrong-sign", STOP_OVERFLOW},
    {25001, 1, "method=bgd model=sigmoid epochs=3", STOP_EPOCHS},
    {20003, 32, "batch=19001 epochs=1 mistake=b-first", STOP_EPOCHS},
};

TEST_EACH(long_runs_replay_exactly_from_thinned_checkpoints, LENGTH(long_runs))
{
    struct chance chance = {.state = 8};
    struct diary diary;
    struct dataset *dataset = lab_random_table(&chance, long_runs[_i].rows, long_runs[_i].features);
    struct run *stepped = lab_run(dataset, long_runs[_i].words);
    keep_diary(&diary, stepped, &chance, 2000);
    ck_assert_int_eq(run_machine(stepped)->stop, long_runs[_i].stop);
    ck_assert(run_machine(stepped)->updates > CHECKPOINTS_MOST * stepped->timeline->stride ||
              stepped->timeline->stride == 1);

    struct run *run = lab_run(dataset, long_runs[_i].words);
    timeline_seek_end(run->timeline, NULL);
    assert_as_stepped(run, &diary, diary.count - 1);
    jump_about(run, &diary, &chance, 15);
    run_free(run);
    run_free(stepped);
    dataset_free(dataset);
}

TEST_EACH(a_stopped_seek_ends_as_if_it_had_been_sent_there, LENGTH(long_runs))
{
    struct chance chance = {.state = 8};
    struct dataset *dataset = lab_random_table(&chance, long_runs[_i].rows, long_runs[_i].features);
    struct run *run = lab_run(dataset, long_runs[_i].words);
    struct run *sent = lab_run(dataset, long_runs[_i].words);
    for (int stop = 1; stop <= 3 && !timeline_finished(run->timeline); stop++) {
        int reports = stop;
        struct progress progress = lab_stop_after(&reports);
        bool completed = timeline_seek_end(run->timeline, &progress);
        ck_assert(completed == (reports > 0));
        ck_assert(stop > 1 || !timeline_finished(run->timeline));
        if (timeline_finished(run->timeline))
            break;
        timeline_seek(sent->timeline, run_machine(run)->at, NULL);
        ck_assert(lab_fingerprint(run) == lab_fingerprint(sent));
    }
    run_free(run);
    run_free(sent);
    dataset_free(dataset);
}

TEST_EACH(the_history_and_the_plateau_schedule_use_the_losses_that_were_measured_ahead, 2)
{
    struct chance chance = {.state = 8};
    struct dataset *dataset = lab_random_table(&chance, 300000, 1);
    struct settings settings =
        lab_settings("model=sigmoid schedule=plateau test=0.3 epochs=2 rate=0.01");
    int passes = 0, reports = 1000000;
    dataset->watcher = lab_stop_after(&passes);
    struct progress progress = lab_stop_after(&reports);
    struct error error;
    struct run *run =
        run_new(dataset, &settings, _i ? TIMELINE_CHARTED : TIMELINE_BARE, &progress, &error);
    ck_assert(timeline_seek_end(run->timeline, &progress));
    /* One pass before the run and one after each epoch. */
    int training = 210000 / MATRIX_ROWS_BETWEEN_REPORTS, test = 90000 / MATRIX_ROWS_BETWEEN_REPORTS;
    ck_assert_int_eq(-passes, 3 * (training + (_i ? test : 0)));
    run_free(run);
    dataset_free(dataset);
}

TEST(seeking_uphill_finds_each_update_that_stepping_sees_raise_the_loss)
{
    struct chance chance = {.state = 9};
    int found = 0;
    for (int trial = 0; trial < 80; trial++) {
        struct dataset *dataset = small_table(&chance);
        struct settings settings = lab_random_settings(&chance, dataset->table);
        struct run *stepped = lab_start(dataset, &settings);
        struct run *run = lab_start(dataset, &settings);
        double loss = objective_loss(run->objective, run_recipe(run)->init);
        while (timeline_step(stepped->timeline)) {
            double earlier = loss;
            loss = objective_loss(run->objective, run_settled_weights(stepped));
            if (loss - earlier > objective_noise(run->objective, earlier)) {
                ck_assert(timeline_seek_uphill(run->timeline, NULL));
                ck_assert(lab_fingerprint(run) == lab_fingerprint(stepped));
                found++;
            }
        }
        ck_assert(timeline_seek_uphill(run->timeline, NULL));
        ck_assert(lab_fingerprint(run) == lab_fingerprint(stepped));
        run_free(run);
        run_free(stepped);
        dataset_free(dataset);
    }
    ck_assert_int_gt(found, 100);
}

TEST(positions_know_the_next_visit_and_the_rows_read_without_running)
{
    struct chance chance = {.state = 10};
    struct diary diary;
    for (int trial = 0; trial < 80; trial++) {
        struct dataset *dataset = lab_random_table(&chance, 5, 1);
        struct settings settings = lab_random_settings(&chance, dataset->table);
        settings.recipe.rate = 0.001;
        settings.recipe.epsilon *= 1e-200;
        struct run *run = lab_start(dataset, &settings);
        const struct listing *listing = run_listing(run);
        keep_diary(&diary, run, &chance, 1);
        ck_assert_int_eq(run_machine(run)->stop, STOP_EPOCHS);

        uint64_t rows_read = 0;
        for (size_t i = 0; i < diary.count; i++) {
            rows_read += diary.at[i].line == listing->row_line;
            ck_assert_uint_eq(position_rows_read(listing, diary.at[i]), rows_read);
            int line = chance_integer(&chance, 0, listing->count - 1);
            size_t next = i + 1;
            while (next < diary.count && diary.at[next].line != line)
                next++;
            struct position visit;
            bool runs_again = position_next_visit(listing, diary.at[i], line, &visit);
            ck_assert(runs_again == (next < diary.count));
            ck_assert(!runs_again || position_compare(listing, visit, diary.at[next]) == 0);
        }
        run_free(run);
        dataset_free(dataset);
    }
}
