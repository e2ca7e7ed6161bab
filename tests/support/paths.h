/* Where the build put things. The Makefile writes the definitions. */
#ifndef SUPPORT_PATHS_H
#define SUPPORT_PATHS_H

extern const char path_of_program[]; /* the gdtutor just built */
extern const char path_of_source[];  /* the folder that holds src, man and README.md */

#endif
