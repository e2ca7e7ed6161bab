## Generated list of files.
other_files += tests/bench/README.md
benchmark += tests/bench/commands.c
benchmark += tests/bench/main.c
benchmark += tests/bench/measure.c
benchmark += tests/bench/measure.h
other_files += tests/bench/peers.py
benchmark += tests/bench/report.c
benchmark += tests/bench/report.h
benchmark += tests/bench/screens.c
benchmark += tests/bench/sections.h
benchmark += tests/bench/workload.c
benchmark += tests/bench/workload.h
