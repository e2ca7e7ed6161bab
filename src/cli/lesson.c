/* gdtutor lesson. */
#include "cli/session.h"

enum status command_lesson(struct session *session)
{
    error_set(&session->error, ERROR_USAGE, "lesson is not built yet");
    return session_fail(session);
}
