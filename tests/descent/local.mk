## Generated list of files.
test_cases += tests/descent/checkpoints_test.c
test_cases += tests/descent/ground_test.c
test_cases += tests/descent/history_test.c
test_cases += tests/descent/lab.c
test_cases += tests/descent/lab.h
test_cases += tests/descent/machine_test.c
test_cases += tests/descent/optimum_test.c
test_cases += tests/descent/problem_test.c
test_cases += tests/descent/pytorch_test.c
test_cases += tests/descent/shuffler_test.c
test_cases += tests/descent/timeline_test.c
