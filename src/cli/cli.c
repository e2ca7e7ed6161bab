#include "cli/cli.h"

#include "cli/session.h"
#include "cli/svg.h"
#include "cli/usage.h"

static enum status run(struct session *session, int argc, char **argv)
{
    struct request *request = &session->request;
    if (!request_parse(request, argc, argv, &session->error))
        return session_fail(session);
    if (request->help)
        usage_write(request->command, &session->out);
    else if (request->version)
        text_line(&session->out, "gdtutor %s", PACKAGE_VERSION);
    else
        return svg_check_path(session) ? request->command->run(session) : session_fail(session);
    return STATUS_DONE;
}

int cli_main(int argc, char **argv)
{
    language_start();
    struct session session = {0};
    session.progress = meter_progress(&session.meter);
    enum status status = run(&session, argc, argv);
    if (!session_flush(&session))
        status = session_fail(&session);
    dataset_free(session.dataset);
    text_free(&session.out);
    return (int)status;
}
