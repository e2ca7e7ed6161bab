## Generated list of files.
test_cases += tests/table/builtin_test.c
test_cases += tests/table/choice_test.c
test_cases += tests/table/decimal_test.c
test_cases += tests/table/dialects_test.c
test_cases += tests/table/input_test.c
test_cases += tests/table/layout_test.c
test_cases += tests/table/loading.c
test_cases += tests/table/loading.h
test_cases += tests/table/notation_test.c
test_cases += tests/table/printout_test.c
