## Generated list of files.
test_cases += tests/base/embedded_test.c
test_cases += tests/base/error_test.c
test_cases += tests/base/language_test.c
test_cases += tests/base/number_test.c
test_cases += tests/base/progress_test.c
test_cases += tests/base/text_test.c
test_cases += tests/base/translation_test.c
