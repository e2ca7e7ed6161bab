/* The whole program, given its command line. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

/* Returns the exit status. */
int cli_main(int argc, char **argv);

#endif
