/* gdtutor sweep. */
#include "cli/session.h"

enum status command_sweep(struct session *session)
{
    error_set(&session->error, ERROR_USAGE, "sweep is not built yet");
    return session_fail(session);
}
