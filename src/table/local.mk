## Generated list of files.
libgdtutor_a_SOURCES += src/table/builtin.c
libgdtutor_a_SOURCES += src/table/builtin.h
libgdtutor_a_SOURCES += src/table/source.h
libgdtutor_a_SOURCES += src/table/table.c
libgdtutor_a_SOURCES += src/table/table.h
