## Generated list of files.
test_cases += tests/ui/decoder_test.c
test_cases += tests/ui/pacer_test.c
test_cases += tests/ui/sizes_test.c
