## Generated list of files.
test_cases += tests/study/comparison_test.c
test_cases += tests/study/lineup_test.c
test_cases += tests/study/run_test.c
test_cases += tests/study/settings_test.c
test_cases += tests/study/sweep_test.c
