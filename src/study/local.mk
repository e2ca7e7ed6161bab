## Generated list of files.
libgdtutor_a_SOURCES += src/study/comparison.c
libgdtutor_a_SOURCES += src/study/comparison.h
libgdtutor_a_SOURCES += src/study/dataset.c
libgdtutor_a_SOURCES += src/study/dataset.h
libgdtutor_a_SOURCES += src/study/lineup.c
libgdtutor_a_SOURCES += src/study/lineup.h
libgdtutor_a_SOURCES += src/study/run.c
libgdtutor_a_SOURCES += src/study/run.h
libgdtutor_a_SOURCES += src/study/setting_types.c
libgdtutor_a_SOURCES += src/study/settings.c
libgdtutor_a_SOURCES += src/study/settings.h
libgdtutor_a_SOURCES += src/study/sweep.c
libgdtutor_a_SOURCES += src/study/sweep.h
libgdtutor_a_SOURCES += src/study/sweep_judge.c
libgdtutor_a_SOURCES += src/study/sweep_judge.h
libgdtutor_a_SOURCES += src/study/values.c
libgdtutor_a_SOURCES += src/study/values.h
