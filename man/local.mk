## Generated list of files.
dist_man_MANS += man/gdtutor-lesson.5
dist_man_MANS += man/gdtutor.1
dist_man_MANS += man/gdtutor.7
other_files += README.md
