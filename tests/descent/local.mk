## Generated list of files.
test_cases += tests/descent/lab.c
test_cases += tests/descent/lab.h
test_cases += tests/descent/timeline_test.c
