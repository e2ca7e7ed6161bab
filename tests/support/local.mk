## Generated list of files.
test_support += tests/support/chance.c
test_support += tests/support/chance.h
test_support += tests/support/paths.h
test_support += tests/support/process.c
test_support += tests/support/process.h
test_support += tests/support/require.h
test_cases += tests/support/runner.c
test_support += tests/support/scratch.c
test_support += tests/support/scratch.h
test_cases += tests/support/support_test.c
test_support += tests/support/terminal.c
test_support += tests/support/terminal.h
test_cases += tests/support/test.c
test_cases += tests/support/test.h
