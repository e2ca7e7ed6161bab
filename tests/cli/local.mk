## Generated list of files.
test_cases += tests/cli/check_test.c
test_cases += tests/cli/compare_test.c
test_cases += tests/cli/completions_test.c
test_cases += tests/cli/fit_test.c
test_cases += tests/cli/lesson_test.c
test_cases += tests/cli/output.c
test_cases += tests/cli/output.h
test_cases += tests/cli/quiz_test.c
test_cases += tests/cli/request_test.c
test_cases += tests/cli/sweep_test.c
test_cases += tests/cli/trace_test.c
