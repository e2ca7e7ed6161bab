## Generated list of files.
test_cases += tests/teach/calculator_test.c
test_cases += tests/teach/diagnosis_test.c
test_cases += tests/teach/explain_test.c
test_cases += tests/teach/lesson_test.c
test_cases += tests/teach/practice.c
test_cases += tests/teach/practice.h
test_cases += tests/teach/pseudocode_test.c
test_cases += tests/teach/quiz_test.c
test_cases += tests/teach/student.c
test_cases += tests/teach/student.h
test_cases += tests/teach/submission_test.c
test_cases += tests/teach/working_test.c
