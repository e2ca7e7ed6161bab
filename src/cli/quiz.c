/* gdtutor quiz. */
#include "cli/session.h"

enum status command_quiz(struct session *session)
{
    error_set(&session->error, ERROR_USAGE, "quiz is not built yet");
    return session_fail(session);
}
