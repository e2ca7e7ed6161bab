/* gdtutor check. */
#include "cli/session.h"

enum status command_check(struct session *session)
{
    error_set(&session->error, ERROR_USAGE, "check is not built yet");
    return session_fail(session);
}
