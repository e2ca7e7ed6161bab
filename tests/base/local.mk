## Generated list of files.
test_cases += tests/base/progress_test.c
