/* gdtutor data: lists the built-in sets, or prints one. */
#include "cli/session.h"
#include "table/builtin.h"

enum status command_data(struct session *session)
{
    const char *name = session->request.operand;
    if (name && !builtin_csv(name)) {
        error_set(&session->error, ERROR_USAGE,
                  _("there is no built-in data set \"%.200s\"; gdtutor data lists them"), name);
        return session_fail(session);
    }
    if (name)
        text_add(&session->out, builtin_csv(name));
    for (size_t i = 0; !name && i < builtin_count(); i++)
        text_line(&session->out, "%-9s %s", builtin_at(i)->name, _(builtin_at(i)->about));
    return STATUS_DONE;
}
