## Generated list of files.
libgdtutor_a_SOURCES += src/plot/canvas.c
libgdtutor_a_SOURCES += src/plot/canvas.h
libgdtutor_a_SOURCES += src/plot/chart.h
libgdtutor_a_SOURCES += src/plot/palette.c
libgdtutor_a_SOURCES += src/plot/palette.h
