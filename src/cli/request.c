#include "cli/request.h"

#include <getopt.h>
#include <stddef.h>
#include <string.h>

#define FIELD(member) offsetof(struct request, member)

static const struct option_type options[OPTION_COUNT] = {
    [OPTION_PLAIN] = {"plain", VALUE_FLAG, FIELD(plain), NULL,
                      N_("Print text instead of opening a screen."), .most = 0},
    [OPTION_JSON] = {"json", VALUE_FLAG, FIELD(json), NULL, N_("Print the result as JSON."),
                     .most = 0},
    [OPTION_PREDICT] = {"predict", VALUE_TEXTS, FIELD(predict), "X",
                        N_("Also predict y for this x, in real units."), .most = 0},
    [OPTION_EVERY] = {"every", VALUE_WHOLE, FIELD(every), "N",
                      N_("Print only every Nth update, with the first and the last."), .least = 1,
                      .most = 1e15},
    [OPTION_VARY] = {"vary", VALUE_TEXT, FIELD(vary), "SETTING=A,B,...",
                     N_("Make a run for each value of one setting."), .most = 0},
    [OPTION_RUN] = {"run", VALUE_TEXTS, FIELD(runs), "'SETTING=A ...'",
                    N_("Add a run with these settings; repeat it."), .most = 0},
    [OPTION_CLOCK] = {"clock", VALUE_CHOICE, FIELD(clock), "NAME",
                      N_("What the runs keep level, and what --at counts."),
                      CHOICES("rows", "updates")},
    [OPTION_SEEDS] = {"seeds", VALUE_WHOLE, FIELD(seeds), "N",
                      N_("Try each rate with N seeds, and report the median and the spread."),
                      .least = 1, .most = 1000},
    [OPTION_GOT] = {"got", VALUE_TEXTS, FIELD(got), "A,B",
                    N_("The final numbers that your code gave."), .most = 0},
    [OPTION_TRACE] = {"trace", VALUE_TEXT, FIELD(trace), "FILE",
                      N_("A CSV of a and b that your code printed, update by update."), .most = 0},
    [OPTION_HELP] = {"help", VALUE_FLAG, FIELD(help), NULL, N_("Show this help."), .most = 0},
    [OPTION_VERSION] = {"version", VALUE_FLAG, FIELD(version), NULL, N_("Show the version."),
                        .most = 0},
};

/* What getopt returns for an operand, for the first setting and for the first other option. */
enum {
    CODE_OPERAND = 1,
    CODE_SETTING = 256,
    CODE_OPTION = CODE_SETTING + SETTING_COUNT,
    CODE_END = CODE_OPTION + OPTION_COUNT
};

const struct option_type *request_option(enum option_name option)
{
    return &options[option];
}

static const struct option_type *type_of(int code)
{
    return code < CODE_OPTION ? setting_type((enum setting)(code - CODE_SETTING))
                              : &options[code - CODE_OPTION];
}

static bool take_operand(struct request *request, const char *word, struct error *error)
{
    for (size_t i = 1; i < commands_count() && !*request->command->name && !request->operand; i++) {
        if (strcmp(word, commands_at(i)->name) == 0) {
            request->command = commands_at(i);
            return true;
        }
    }
    if (request->operand)
        return error_set(error, ERROR_USAGE,
                         *request->command->name
                             ? _("\"%.200s\" and \"%.200s\" are one name too many; give one, and "
                                 "quote it if it has spaces")
                             : _("\"%.200s\" is not a command, so \"%.200s\" is one name too many; "
                                 "gdtutor --help lists the commands"),
                         request->operand, word);
    request->operand = word;
    return true;
}

static bool take_option(struct request *request, int code, const char *value, struct error *error)
{
    if (code >= CODE_OPTION) {
        request->given[code - CODE_OPTION] = true;
        return value_read(type_of(code), value, request, error);
    }
    return settings_set(&request->settings, (enum setting)(code - CODE_SETTING), value, error);
}

static bool refuse_option(int code, const char *word, struct error *error)
{
    if (optopt < CODE_SETTING) {
        char letter[] = {'-', (char)optopt, '\0'};
        return error_set(error, ERROR_USAGE,
                         _("there is no option %.80s; gdtutor --help lists them"),
                         optopt ? letter : word);
    }
    const struct option_type *type = type_of(optopt);
    if (code == ':')
        return error_set(error, ERROR_USAGE, _("--%s needs a value; write --%s %s"), type->name,
                         type->name, type->placeholder);
    return error_set(error, ERROR_USAGE, _("--%s takes no value; write it alone"), type->name);
}

static bool refuse_for_command(const struct request *request, const char *option,
                               struct error *error)
{
    const char *name = request->command->name;
    return error_set(error, ERROR_USAGE,
                     _("--%s does not go with this command; gdtutor%s%s --help lists what does"),
                     option, *name ? " " : "", name);
}

static bool suits_command(const struct request *request, struct error *error)
{
    for (enum option_name option = 0; option < OPTION_COUNT; option++)
        if (request->given[option] && !command_takes_option(request->command, option))
            return refuse_for_command(request, options[option].name, error);
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++)
        if (request->settings.given[setting] && !command_takes_setting(request->command, setting))
            return refuse_for_command(request, setting_type(setting)->name, error);
    return true;
}

bool request_parse(struct request *request, int argc, char **argv, struct error *error)
{
    *request = (struct request){
        .command = commands_at(0), .settings = settings_default(), .every = 1, .seeds = 1};
    struct option known[CODE_END - CODE_SETTING + 1] = {{0}};
    for (int code = CODE_SETTING; code < CODE_END; code++)
        known[code - CODE_SETTING] = (struct option){
            type_of(code)->name,
            type_of(code)->kind == VALUE_FLAG ? no_argument : required_argument, NULL, code};

    /* The language comes first, wherever it stands, since errors in the rest are told in it. */
    opterr = 0;
    for (int code; (code = getopt_long(argc, argv, "-:h", known, NULL)) != -1;)
        if (code == CODE_SETTING + SETTING_LANG && take_option(request, code, optarg, error))
            language_choose(request->settings.language);

    optind = 0;
    for (int code; (code = getopt_long(argc, argv, "-:h", known, NULL)) != -1;) {
        code = code == 'h' ? CODE_OPTION + OPTION_HELP : code;
        bool taken = code == CODE_OPERAND  ? take_operand(request, optarg, error)
                     : code < CODE_SETTING ? refuse_option(code, argv[optind - 1], error)
                                           : take_option(request, code, optarg, error);
        if (!taken)
            return false;
    }
    for (; optind < argc; optind++)
        if (!take_operand(request, argv[optind], error))
            return false;
    return request->help || suits_command(request, error);
}
