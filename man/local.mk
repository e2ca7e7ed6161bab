## Generated list of files.
dist_man_MANS += man/gdtutor-lesson.5
dist_man_MANS += man/gdtutor.7
