## Generated list of files.
test_cases += tests/screen/chinese_test.c
test_cases += tests/screen/compare_test.c
test_cases += tests/screen/lesson_test.c
test_cases += tests/screen/looking.c
test_cases += tests/screen/looking.h
test_cases += tests/screen/opener_test.c
test_cases += tests/screen/quiz_test.c
test_cases += tests/screen/stepper_test.c
test_cases += tests/screen/sweep_test.c
test_cases += tests/screen/terminal_keys_test.c
test_cases += tests/screen/terminal_kinds_test.c
test_cases += tests/screen/terminal_leaving_test.c
test_cases += tests/screen/terminal_meter_test.c
