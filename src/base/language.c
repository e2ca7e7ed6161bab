#include "base/language.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

static enum language chosen = LANGUAGE_ENGLISH;

/* The name that the user asked for, whether or not this machine has that locale. */
static const char *locale_name(const char *category)
{
    const char *variables[] = {"LC_ALL", category, "LANG"};
    for (int i = 0; i < 3; i++) {
        const char *name = getenv(variables[i]);
        if (name && *name)
            return name;
    }
    return "C";
}

static bool names_utf8(const char *name)
{
    return strcasestr(name, "utf-8") || strcasestr(name, "utf8");
}

bool language_terminal_is_utf8(void)
{
    return names_utf8(locale_name("LC_CTYPE"));
}

void language_start(void)
{
    /* LC_CTYPE alone: SSH forwards locales that a server lacks, and one of them fails LC_ALL.
       It is UTF-8 even for an ASCII terminal, where ncurses would otherwise send repeat escapes
       that mosh garbles. */
    if (!language_terminal_is_utf8() || !setlocale(LC_CTYPE, ""))
        setlocale(LC_CTYPE, "C.UTF-8");

    /* A terminal set to GBK could not show the translations, which are UTF-8. */
    const char *name = locale_name("LC_MESSAGES");
    bool readable = names_utf8(name) || !strchr(name, '.');
    chosen = strncmp(name, "zh", 2) == 0 && readable ? LANGUAGE_CHINESE : LANGUAGE_ENGLISH;
}

void language_choose(enum language language)
{
    chosen = language;
}

enum language language_chosen(void)
{
    return chosen;
}

static int compare_english(const void *english, const void *translation)
{
    return strcmp(english, ((const struct translation *)translation)->english);
}

const char *language_translate(const char *english)
{
    if (chosen == LANGUAGE_ENGLISH)
        return english;
    const struct translation *found =
        bsearch(english, language_chinese, language_chinese_count, sizeof *found, compare_english);
    return found ? found->translated : english;
}
