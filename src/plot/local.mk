## Generated list of files.
libgdtutor_a_SOURCES += src/plot/axis.c
libgdtutor_a_SOURCES += src/plot/axis.h
libgdtutor_a_SOURCES += src/plot/canvas.c
libgdtutor_a_SOURCES += src/plot/canvas.h
libgdtutor_a_SOURCES += src/plot/chart.c
libgdtutor_a_SOURCES += src/plot/chart.h
libgdtutor_a_SOURCES += src/plot/frame.c
libgdtutor_a_SOURCES += src/plot/frame.h
libgdtutor_a_SOURCES += src/plot/look.h
libgdtutor_a_SOURCES += src/plot/loss_chart.c
libgdtutor_a_SOURCES += src/plot/palette.c
libgdtutor_a_SOURCES += src/plot/palette.h
libgdtutor_a_SOURCES += src/plot/pen.c
libgdtutor_a_SOURCES += src/plot/pen.h
libgdtutor_a_SOURCES += src/plot/views.h
