## Generated list of files.
test_cases += tests/study/comparison_test.c
