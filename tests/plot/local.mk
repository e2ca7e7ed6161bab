## Generated list of files.
test_cases += tests/plot/axis_test.c
test_cases += tests/plot/canvas_test.c
test_cases += tests/plot/chart_test.c
test_cases += tests/plot/fit_chart_test.c
test_cases += tests/plot/loss_chart_test.c
test_cases += tests/plot/map_chart_test.c
test_cases += tests/plot/picture.c
test_cases += tests/plot/picture.h
test_cases += tests/plot/pulls_chart_test.c
test_cases += tests/plot/relief_test.c
