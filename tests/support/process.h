/* Runs the real program, or any other, without a terminal, and collects what it writes. */
#ifndef SUPPORT_PROCESS_H
#define SUPPORT_PROCESS_H

/* A list of strings ended by null, for arguments and environments. It lasts until the end of the
   block that it is written in. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, 0})

struct launch {
    const char *program;            /* null for gdtutor; otherwise searched for in PATH */
    const char *const *arguments;   /* without the program's name; may be null */
    const char *const *environment; /* "NAME=value" sets, a bare "NAME" unsets; may be null */
    const char *input;              /* piped to standard input, unless null */
};

struct outcome {
    char *out, *err;
    int status; /* the exit status, or 128 plus the signal that ended it, as in the shell */
};

struct outcome process_run(struct launch launch);
void outcome_free(struct outcome *outcome);

/* RUN("fit", "--json") runs gdtutor with these arguments. */
#define RUN(...) process_run((struct launch){.arguments = WORDS(__VA_ARGS__)})

/* Runs a line of sh in which `gdtutor` is the program just built. */
struct outcome process_shell(const char *line);

/* Leaves only PATH, led by the program's folder, LANG=C.UTF-8 and the settings of Check and
   the sanitizers. */
void process_empty_environment(void);

/* For a child process: takes on the launch's input and environment, and becomes its program. */
_Noreturn void process_become(const struct launch *launch);

/* Turns what waitpid() reports into an outcome's status. */
int process_status(int wait_status);

#endif
