/* The support code's own failures. It does not use Check, so that the benchmark can share it. */
#ifndef SUPPORT_REQUIRE_H
#define SUPPORT_REQUIRE_H

#include <err.h>
#include <stdlib.h>

/* Unless a system call worked, says which one and why, and ends the test. */
#define REQUIRE(worked)                                                                            \
    ((worked) ? (void)0 : err(EXIT_FAILURE, "%s:%d: %s", __FILE__, __LINE__, #worked))

#endif
