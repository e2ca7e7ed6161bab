## Generated list of files.
bin_PROGRAMS = gdtutor
gdtutor_SOURCES = src/main.c
other_files += src/README.md
