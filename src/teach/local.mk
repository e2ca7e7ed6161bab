## Generated list of files.
