## Generated list of files.
libgdtutor_a_SOURCES += src/base/array.h
libgdtutor_a_SOURCES += src/base/embedded.h
libgdtutor_a_SOURCES += src/base/error.c
libgdtutor_a_SOURCES += src/base/error.h
libgdtutor_a_SOURCES += src/base/language.c
libgdtutor_a_SOURCES += src/base/language.h
libgdtutor_a_SOURCES += src/base/limits.h
libgdtutor_a_SOURCES += src/base/number.c
libgdtutor_a_SOURCES += src/base/number.h
libgdtutor_a_SOURCES += src/base/number_exact.c
libgdtutor_a_SOURCES += src/base/progress.c
libgdtutor_a_SOURCES += src/base/progress.h
libgdtutor_a_SOURCES += src/base/text.c
libgdtutor_a_SOURCES += src/base/text.h
