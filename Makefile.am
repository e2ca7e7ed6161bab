AM_CPPFLAGS = -I$(srcdir)/src -I$(srcdir)/tests $(GSL_CFLAGS) $(CHECK_CFLAGS) \
	$(JANSSON_CFLAGS) $(VTERM_CFLAGS) $(CURSES_CFLAGS)

# A fused multiply-add rounds once where NumPy rounds twice, and would change the last bits.
# Square roots can be taken two at a time only if they need not set errno.
AM_CFLAGS = -std=c11 -ffp-contract=off -fno-math-errno $(WARNINGS)
ARFLAGS = cr

bin_PROGRAMS = gdtutor
gdtutor_SOURCES = src/main.c

# Everything but main() is in one library, which the program and the tests both link.
noinst_LIBRARIES = libgdtutor.a
nodist_libgdtutor_a_SOURCES = data/embedded.c data/chinese.c
LDADD = libgdtutor.a $(CURSES_LIBS) $(GSL_LIBS) $(CSV_LIBS) -lm

EXTRA_DIST = bootstrap data/embed.sh data/translations.awk data/po/zh_CN.po \
	$(embedded) $(other_files)
CLEANFILES = $(nodist_libgdtutor_a_SOURCES) tests/support/paths.c $(EXTRA_PROGRAMS) \
	data/gdtutor.bash data/_gdtutor

data/embedded.c: data/embed.sh $(embedded) Makefile
	$(AM_V_GEN)$(MKDIR_P) data && \
	$(SHELL) $(srcdir)/data/embed.sh $(srcdir) $(embedded) >$@.new && mv $@.new $@

data/chinese.c: data/translations.awk data/po/zh_CN.po
	$(AM_V_GEN)$(MKDIR_P) data && \
	LC_ALL=C $(AWK) -f $(srcdir)/data/translations.awk $(srcdir)/data/po/zh_CN.po >$@.new && \
	mv $@.new $@

# Shell completions are written from the tables of commands and options, by a program that has to
# run on the machine that builds.
bashcompletiondir = $(datadir)/bash-completion/completions
zshcompletiondir = $(datadir)/zsh/site-functions
if NATIVE
noinst_PROGRAMS = src/cli/completions
src_cli_completions_SOURCES = src/cli/completions.c
bashcompletion_DATA = data/gdtutor.bash
zshcompletion_DATA = data/_gdtutor
endif

data/gdtutor.bash: src/cli/completions$(EXEEXT)
	$(AM_V_GEN)src/cli/completions bash >$@.new && mv $@.new $@
data/_gdtutor: src/cli/completions$(EXEEXT)
	$(AM_V_GEN)src/cli/completions zsh >$@.new && mv $@.new $@

# apropos reads only mandb's index, which nothing else would make under a home directory.
# A package, staged with DESTDIR, leaves that to its system.
install-data-hook:
	@test -n "$(DESTDIR)" || mandb -q "$(mandir)" 2>/dev/null || :
uninstall-hook:
	@test -n "$(DESTDIR)" || if ls "$(mandir)"/man*/* >/dev/null 2>&1; \
	then mandb -q "$(mandir)" 2>/dev/null || :; else rm -f "$(mandir)/index.db"; fi

# Tests. "make check ONLY='base table/reader'" runs just those folders, files or tests.
EXTRA_PROGRAMS = tests/runner tests/benchmark
tests_runner_SOURCES = $(test_support) $(test_cases)
nodist_tests_runner_SOURCES = tests/support/paths.c
tests_runner_LDADD = $(LDADD) $(CHECK_LIBS) $(JANSSON_LIBS) $(VTERM_LIBS)

tests_benchmark_SOURCES = $(test_support) $(benchmark)
nodist_tests_benchmark_SOURCES = tests/support/paths.c
tests_benchmark_LDADD = $(LDADD) $(VTERM_LIBS)

tests/support/paths.c: Makefile
	$(AM_V_GEN)$(MKDIR_P) tests/support && printf '%s\n' '#include "support/paths.h"' \
	    'const char path_of_program[] = "$(abs_builddir)/gdtutor";' \
	    'const char path_of_source[] = "$(abs_srcdir)";' >$@

if CAN_TEST
check-local: tests/runner $(bin_PROGRAMS)
	@tests/runner $(ONLY)
bench: tests/benchmark $(bin_PROGRAMS)
	@tests/benchmark $(ONLY)
else
check-local bench:
	@echo "The tests need these packages: $(MISSING_FOR_TESTS)" >&2
	@echo "Install them, then run configure again." >&2
	@exit 1
endif
.PHONY: bench

# The lists of files.

libgdtutor_a_SOURCES = \
	src/base/arena.c src/base/arena.h src/base/array.h src/base/deferred_cancel.c \
	src/base/deferred_cancel.h src/base/embedded.h src/base/error.c src/base/error.h \
	src/base/hash.h src/base/lanes.h src/base/language.c src/base/language.h src/base/limits.h \
	src/base/mt19937.c src/base/mt19937.h src/base/number.c src/base/number.h src/base/pcg64.c \
	src/base/pcg64.h src/base/progress.c src/base/progress.h src/base/random.c \
	src/base/random.h src/base/text.c src/base/text.h \
	src/expr/derivative.c src/expr/derivative.h src/expr/expr.c src/expr/expr.h \
	src/expr/instruction.h src/expr/operation.c src/expr/operation.h src/expr/parse.c \
	src/expr/parse.h src/expr/print.c src/expr/print.h src/expr/sigmoid.h src/expr/simplify.c \
	src/expr/simplify.h src/expr/tape.h src/expr/tape_compile.c src/expr/tape_run.c \
	src/table/builtin.c src/table/builtin.h src/table/cell.c src/table/cell.h \
	src/table/choice.c src/table/header.c src/table/input.c src/table/input.h \
	src/table/layout.c src/table/layout.h src/table/line_set.c src/table/record.c \
	src/table/record.h src/table/rows.c src/table/source.c src/table/source.h \
	src/table/source_private.h src/table/survey.c src/table/table.c src/table/table.h \
	src/table/totals.c \
	src/data/matrix.c src/data/matrix.h src/data/qr.c src/data/qr.h src/data/scaling.c \
	src/data/scaling.h \
	src/model/binding.c src/model/binding.h src/model/loss.c src/model/loss.h \
	src/model/model.c src/model/model.h src/model/model_types.c src/model/optimizer.c \
	src/model/optimizer.h src/model/schedule.c src/model/schedule.h src/model/symbols.c \
	src/model/symbols.h \
	src/program/draft.c src/program/draft.h src/program/edit.c src/program/edit.h \
	src/program/forward.c src/program/forward.h src/program/listing.c src/program/listing.h \
	src/program/mistake.c src/program/mistake.h src/program/mistake_rewrites.c \
	src/program/mistake_rewrites.h src/program/mistake_types.c src/program/position.c \
	src/program/position.h src/program/recipe.c src/program/recipe.h src/program/start.c \
	src/program/start.h src/program/statements.c src/program/statements.h \
	src/program/template.c src/program/template.h \
	src/engine/checkpoints.c src/engine/checkpoints.h src/engine/compiled_step.c \
	src/engine/compiled_step.h src/engine/evaluator.c src/engine/evaluator.h \
	src/engine/history.c src/engine/history.h src/engine/kernel.c src/engine/kernel.h \
	src/engine/linear.c src/engine/linear.h src/engine/linear_loops.c src/engine/machine.c \
	src/engine/machine.h src/engine/objective.c src/engine/objective.h \
	src/engine/objective_facts.c src/engine/shuffler.c src/engine/shuffler.h \
	src/engine/timeline.c src/engine/timeline.h \
	src/analysis/critical_point.c src/analysis/critical_point.h src/analysis/default_rate.c \
	src/analysis/default_rate.h src/analysis/gradient_check.c src/analysis/gradient_check.h \
	src/analysis/hessian.c src/analysis/hessian.h src/analysis/least_squares.c \
	src/analysis/local_search.c src/analysis/local_search.h src/analysis/newton.c \
	src/analysis/optimum.c src/analysis/optimum.h src/analysis/solvers.h \
	src/analysis/verdict.c src/analysis/verdict.h \
	src/study/advice.c src/study/advice.h src/study/aliases.c src/study/aliases.h \
	src/study/change.c src/study/change.h src/study/chart_options.c src/study/chart_options.h \
	src/study/comparison.c src/study/comparison.h src/study/convergence.c \
	src/study/convergence.h src/study/dataset.c src/study/dataset.h src/study/lineup.c \
	src/study/lineup.h src/study/run.c src/study/run.h src/study/run_cache.h \
	src/study/run_outcome.c src/study/setting_rules.c src/study/setting_types.c \
	src/study/settings.c src/study/settings.h src/study/sweep.c src/study/sweep.h \
	src/study/sweep_judge.c src/study/sweep_judge.h src/study/sweep_trial.c \
	src/study/sweep_trial.h src/study/values.c src/study/values.h \
	src/teach/advice_words.c src/teach/advice_words.h src/teach/calculation.c \
	src/teach/calculation.h src/teach/chain.c src/teach/chain.h src/teach/chain_rule.c \
	src/teach/chain_rule.h src/teach/commentary.c src/teach/commentary.h \
	src/teach/commentary_gradient.c src/teach/commentary_loops.c src/teach/commentary_steps.c \
	src/teach/commentary_topic.h src/teach/equation.c src/teach/equation.h src/teach/explain.h \
	src/teach/explain_ending.c src/teach/explain_setup.c src/teach/fault_words.c \
	src/teach/fault_words.h src/teach/marked.c src/teach/marked.h src/teach/names.c \
	src/teach/names.h src/teach/prediction.c src/teach/prediction.h src/teach/pseudocode.c \
	src/teach/pseudocode.h src/teach/report.c src/teach/report.h src/teach/result_table.c \
	src/teach/result_table.h src/teach/scoreboard.c src/teach/scoreboard.h \
	src/teach/scoreboard_conclusion.c src/teach/scores.c src/teach/scores.h \
	src/teach/sweep_words.c src/teach/sweep_words.h src/teach/transcript.c \
	src/teach/transcript.h src/teach/working.c src/teach/working.h \
	src/teach/lesson/lesson.c src/teach/lesson/lesson.h src/teach/lesson/lesson_names.c \
	src/teach/lesson/lesson_names.h src/teach/lesson/lesson_numbers.c \
	src/teach/lesson/lesson_numbers.h src/teach/lesson/lesson_scene.c \
	src/teach/lesson/lesson_scene.h src/teach/lesson/lesson_script.c \
	src/teach/lesson/lesson_script.h src/teach/lesson/lesson_shelf.c \
	src/teach/lesson/lesson_shelf.h \
	src/teach/quiz/cause.c src/teach/quiz/cause.h src/teach/quiz/question.c \
	src/teach/quiz/question.h src/teach/quiz/quiz.c src/teach/quiz/quiz.h \
	src/check/candidate.c src/check/candidate.h src/check/diagnosis.c src/check/diagnosis.h \
	src/check/feedback.c src/check/feedback.h src/check/figures.c src/check/figures.h \
	src/check/label.c src/check/label.h src/check/match.c src/check/match.h \
	src/check/plain_text.c src/check/plain_text.h src/check/printout.c src/check/printout.h \
	src/check/reading.c src/check/reading.h src/check/search.c src/check/search.h \
	src/check/solve.c src/check/solve.h src/check/track.c src/check/track.h \
	src/plot/axis.c src/plot/axis.h src/plot/bars.c src/plot/bars.h src/plot/canvas.c \
	src/plot/canvas.h src/plot/caption.c src/plot/caption.h src/plot/cells.c src/plot/cells.h \
	src/plot/chart.c src/plot/chart.h src/plot/diagram.c src/plot/diagram.h src/plot/extrema.c \
	src/plot/extrema.h src/plot/fit_chart.c src/plot/fit_rows.c src/plot/fit_rows.h \
	src/plot/frame.c src/plot/frame.h src/plot/gradient_chart.c src/plot/look.h \
	src/plot/loss_chart.c src/plot/loss_scale.c src/plot/loss_scale.h src/plot/map_chart.c \
	src/plot/map_window.c src/plot/map_window.h src/plot/mark.c src/plot/mark.h \
	src/plot/palette.c src/plot/palette.h src/plot/pen.c src/plot/pen.h src/plot/plane.c \
	src/plot/plane.h src/plot/series.c src/plot/series.h src/plot/shading.c src/plot/shading.h \
	src/plot/surface.c src/plot/surface.h src/plot/svg.c src/plot/svg.h src/plot/svg_layers.c \
	src/plot/svg_layers.h src/plot/svg_pen.c src/plot/svg_pen.h src/plot/sweep_chart.c \
	src/plot/sweep_chart.h src/plot/tangent_chart.c src/plot/views.h \
	src/ui/app.c src/ui/app.h src/ui/keys.c src/ui/keys.h \
	src/ui/panels/board.c src/ui/panels/board.h src/ui/panels/breakpoints.h \
	src/ui/panels/chrome.c src/ui/panels/chrome.h src/ui/panels/data.c src/ui/panels/data.h \
	src/ui/panels/data_columns.c src/ui/panels/data_columns.h src/ui/panels/editor.c \
	src/ui/panels/editor.h src/ui/panels/gallery.c src/ui/panels/gallery.h \
	src/ui/panels/iterates.c src/ui/panels/iterates.h src/ui/panels/layout.c \
	src/ui/panels/layout.h src/ui/panels/listing.c src/ui/panels/listing.h \
	src/ui/panels/notice.c src/ui/panels/notice.h src/ui/panels/pager.c src/ui/panels/pager.h \
	src/ui/panels/parameters.c src/ui/panels/parameters.h src/ui/panels/player.c \
	src/ui/panels/player.h src/ui/panels/sweep_table.c src/ui/panels/sweep_table.h \
	src/ui/panels/variables.c src/ui/panels/variables.h \
	src/ui/screens/compare.c src/ui/screens/compare.h src/ui/screens/compare_draw.c \
	src/ui/screens/compare_draw.h src/ui/screens/form.c src/ui/screens/form.h \
	src/ui/screens/form_draw.c src/ui/screens/form_draw.h src/ui/screens/form_state.c \
	src/ui/screens/form_state.h src/ui/screens/help.c src/ui/screens/help.h \
	src/ui/screens/help_symbols.c src/ui/screens/help_symbols.h src/ui/screens/lesson.c \
	src/ui/screens/lesson.h src/ui/screens/lesson_draw.c src/ui/screens/lesson_list.c \
	src/ui/screens/lesson_list.h src/ui/screens/lesson_room.h src/ui/screens/lesson_stage.c \
	src/ui/screens/lesson_stage.h src/ui/screens/menu.c src/ui/screens/menu.h \
	src/ui/screens/opener.c src/ui/screens/opener.h src/ui/screens/picker.c \
	src/ui/screens/picker.h src/ui/screens/prompt.c src/ui/screens/prompt.h \
	src/ui/screens/quiz.c src/ui/screens/quiz.h src/ui/screens/stepper.c \
	src/ui/screens/stepper.h src/ui/screens/stepper_chain_rule.c \
	src/ui/screens/stepper_chain_rule.h src/ui/screens/stepper_draw.c \
	src/ui/screens/stepper_draw.h src/ui/screens/stepper_edit.c src/ui/screens/stepper_edit.h \
	src/ui/screens/stepper_header.c src/ui/screens/stepper_header.h \
	src/ui/screens/stepper_help.c src/ui/screens/stepper_help.h src/ui/screens/sweep.c \
	src/ui/screens/sweep.h \
	src/ui/terminal/decoder.c src/ui/terminal/decoder.h src/ui/terminal/pacer.c \
	src/ui/terminal/pacer.h src/ui/terminal/painter.c src/ui/terminal/painter.h \
	src/ui/terminal/signals.c src/ui/terminal/signals.h src/ui/terminal/tty.c \
	src/ui/terminal/tty.h \
	src/cli/check.c src/cli/cli.c src/cli/cli.h src/cli/commands.c src/cli/commands.h \
	src/cli/compare.c src/cli/data.c src/cli/fit.c src/cli/help.c src/cli/json.c \
	src/cli/json.h src/cli/lesson.c src/cli/meter.c src/cli/meter.h src/cli/options.c \
	src/cli/options.h src/cli/quiz.c src/cli/request.c src/cli/request.h src/cli/session.c \
	src/cli/session.h src/cli/step.c src/cli/svg.c src/cli/svg.h src/cli/sweep.c \
	src/cli/trace.c src/cli/usage.c src/cli/usage.h

embedded = \
	data/lessons/bgd.lesson data/lessons/bugs.lesson data/lessons/by-hand.lesson \
	data/lessons/classify.lesson data/lessons/fog.lesson data/lessons/minibatch.lesson \
	data/lessons/minima.lesson data/lessons/momentum.lesson data/lessons/outliers.lesson \
	data/lessons/overfit.lesson data/lessons/parabola.lesson data/lessons/race.lesson \
	data/lessons/rate.lesson data/lessons/scaling.lesson data/lessons/schedules.lesson \
	data/lessons/sgd.lesson data/lessons/xor.lesson \
	data/lessons/zh_CN/bgd.lesson data/lessons/zh_CN/bugs.lesson \
	data/lessons/zh_CN/by-hand.lesson data/lessons/zh_CN/classify.lesson \
	data/lessons/zh_CN/fog.lesson data/lessons/zh_CN/minibatch.lesson \
	data/lessons/zh_CN/minima.lesson data/lessons/zh_CN/momentum.lesson \
	data/lessons/zh_CN/outliers.lesson data/lessons/zh_CN/overfit.lesson \
	data/lessons/zh_CN/parabola.lesson data/lessons/zh_CN/race.lesson \
	data/lessons/zh_CN/rate.lesson data/lessons/zh_CN/scaling.lesson \
	data/lessons/zh_CN/schedules.lesson data/lessons/zh_CN/sgd.lesson \
	data/lessons/zh_CN/xor.lesson \
	data/sets/admit.csv data/sets/apart.csv data/sets/curve.csv data/sets/decay.csv \
	data/sets/exam.csv data/sets/features.csv data/sets/houses.csv data/sets/noisy.csv \
	data/sets/outlier.csv data/sets/ring.csv data/sets/three.csv data/sets/valley.csv \
	data/sets/wave.csv data/sets/xor.csv

dist_man_MANS = \
	man/gdtutor-lesson.5 man/gdtutor.1 man/gdtutor.7

test_support = \
	tests/support/calculator.c tests/support/calculator.h tests/support/chance.c \
	tests/support/chance.h tests/support/paths.h tests/support/process.c \
	tests/support/process.h tests/support/require.h tests/support/scratch.c \
	tests/support/scratch.h tests/support/terminal.c tests/support/terminal.h

test_cases = \
	tests/base/embedded_test.c tests/base/error_test.c tests/base/language_test.c \
	tests/base/number_test.c tests/base/progress_test.c tests/base/random_test.c \
	tests/base/text_test.c tests/base/translation_test.c \
	tests/expr/formulas.c tests/expr/formulas.h tests/expr/parse_test.c \
	tests/expr/sigmoid_test.c \
	tests/table/builtin_test.c tests/table/choice_test.c tests/table/classes_test.c \
	tests/table/dialects_test.c tests/table/input_test.c tests/table/layout_test.c \
	tests/table/loading.c tests/table/loading.h tests/table/notation_test.c \
	tests/table/record_test.c \
	tests/program/listing_test.c \
	tests/engine/checkpoints_test.c tests/engine/formulas_test.c tests/engine/history_test.c \
	tests/engine/lab.c tests/engine/lab.h tests/engine/machine_test.c \
	tests/engine/objective_test.c tests/engine/shuffler_test.c tests/engine/timeline_test.c \
	tests/analysis/critical_point_test.c tests/analysis/default_rate_test.c \
	tests/analysis/optimum_test.c \
	tests/study/advice_test.c tests/study/change_test.c tests/study/chart_options_test.c \
	tests/study/comparison_test.c tests/study/convergence_test.c tests/study/lineup_test.c \
	tests/study/problems.c tests/study/problems.h tests/study/run_test.c \
	tests/study/settings_test.c tests/study/sweep_test.c \
	tests/teach/chain_rule_test.c tests/teach/commentary_test.c tests/teach/equation_test.c \
	tests/teach/explain_test.c tests/teach/lesson_test.c tests/teach/practice.c \
	tests/teach/practice.h tests/teach/pseudocode_test.c tests/teach/quiz_test.c \
	tests/teach/scoreboard_test.c tests/teach/working_test.c \
	tests/check/classroom_test.c tests/check/formats.c tests/check/formats.h \
	tests/check/printout_test.c tests/check/printouts_test.c tests/check/student.c \
	tests/check/student.h \
	tests/plot/axis_test.c tests/plot/canvas_test.c tests/plot/cells_test.c \
	tests/plot/chart_test.c tests/plot/fit_chart_test.c tests/plot/gradient_chart_test.c \
	tests/plot/loss_chart_test.c tests/plot/map_chart_test.c tests/plot/picture.c \
	tests/plot/picture.h tests/plot/surface_test.c tests/plot/svg_test.c \
	tests/plot/sweep_chart_test.c tests/plot/tangent_chart_test.c \
	tests/ui/decoder_test.c tests/ui/editor_test.c tests/ui/pacer_test.c tests/ui/sizes_test.c \
	tests/cli/check_test.c tests/cli/compare_test.c tests/cli/completions_test.c \
	tests/cli/fit_test.c tests/cli/lesson_test.c tests/cli/output.c tests/cli/output.h \
	tests/cli/quiz_test.c tests/cli/request_test.c tests/cli/svg_test.c tests/cli/sweep_test.c \
	tests/cli/trace_test.c \
	tests/manual/examples_test.c tests/manual/json_test.c tests/manual/manual_test.c \
	tests/reference/figures.c tests/reference/figures.h tests/reference/reference_test.c \
	tests/released/lessons_test.c tests/released/released_test.c \
	tests/screen/charts_test.c tests/screen/chinese_test.c tests/screen/compare_test.c \
	tests/screen/form_test.c tests/screen/lesson_test.c tests/screen/looking.c \
	tests/screen/looking.h tests/screen/opener_test.c tests/screen/quiz_test.c \
	tests/screen/stepper_edit_test.c tests/screen/stepper_menu_test.c \
	tests/screen/stepper_panels_test.c tests/screen/stepper_test.c tests/screen/sweep_test.c \
	tests/screen/terminal_keys_test.c tests/screen/terminal_kinds_test.c \
	tests/screen/terminal_leaving_test.c tests/screen/terminal_meter_test.c \
	tests/support/runner.c tests/support/support_test.c tests/support/test.c \
	tests/support/test.h

benchmark = \
	tests/bench/commands.c tests/bench/main.c tests/bench/measure.c tests/bench/measure.h \
	tests/bench/models.c tests/bench/report.c tests/bench/report.h tests/bench/screens.c \
	tests/bench/sections.h tests/bench/workload.c tests/bench/workload.h

other_files = \
	NEWS README.md \
	data/compare.svg \
	data/po/update.sh \
	src/README.md \
	tests/bench/README.md tests/bench/peers.py \
	tests/fuzz/formula.c tests/fuzz/printout.c \
	tests/reference/cases.py tests/reference/classes.csv tests/reference/decay.csv \
	tests/reference/fruit.csv tests/reference/homes.csv tests/reference/models.tsv \
	tests/reference/optima.tsv tests/reference/orders.py tests/reference/orders.tsv \
	tests/reference/regenerate.py tests/reference/runs.tsv tests/reference/training.py \
	tests/reference/xor.csv \
	tests/released/listings.txt tests/released/traces.txt \
	tests/released/lessons/by-hand.lesson tests/released/lessons/by-hand.txt \
	tests/released/lessons/every.lesson tests/released/lessons/every.txt \
	tests/released/lessons/marks.csv tests/released/lessons/momentum.lesson \
	tests/released/lessons/momentum.txt tests/released/lessons/race.lesson \
	tests/released/lessons/race.txt
