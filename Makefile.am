AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src -I$(srcdir)/tests $(GSL_CFLAGS) $(CHECK_CFLAGS) \
	$(VTERM_CFLAGS) $(CURSES_CFLAGS)

# A fused multiply-add rounds once where NumPy rounds twice, and would change the last bits.
AM_CFLAGS = -std=c11 -ffp-contract=off $(WARNINGS)
ARFLAGS = cr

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
tests_runner_LDADD = $(LDADD) $(CHECK_LIBS) $(VTERM_LIBS) -lutil

tests_benchmark_SOURCES = $(test_support) $(benchmark)
nodist_tests_benchmark_SOURCES = tests/support/paths.c
tests_benchmark_LDADD = $(LDADD) $(VTERM_LIBS) -lutil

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
libgdtutor_a_SOURCES =
embedded =
dist_man_MANS =
test_support =
test_cases =
benchmark =
other_files =
include $(srcdir)/src/local.mk
include $(srcdir)/src/base/local.mk
include $(srcdir)/src/table/local.mk
include $(srcdir)/src/descent/local.mk
include $(srcdir)/src/study/local.mk
include $(srcdir)/src/teach/local.mk
include $(srcdir)/src/plot/local.mk
include $(srcdir)/src/ui/local.mk
include $(srcdir)/src/cli/local.mk
include $(srcdir)/tests/local.mk
include $(srcdir)/tests/support/local.mk
include $(srcdir)/tests/base/local.mk
include $(srcdir)/tests/table/local.mk
include $(srcdir)/tests/descent/local.mk
include $(srcdir)/tests/study/local.mk
include $(srcdir)/tests/teach/local.mk
include $(srcdir)/tests/plot/local.mk
include $(srcdir)/tests/ui/local.mk
include $(srcdir)/tests/cli/local.mk
include $(srcdir)/tests/screen/local.mk
include $(srcdir)/tests/manual/local.mk
include $(srcdir)/tests/bench/local.mk
include $(srcdir)/data/local.mk
include $(srcdir)/man/local.mk
