## Generated list of files.
test_cases += tests/manual/examples_test.c
test_cases += tests/manual/manual_test.c
