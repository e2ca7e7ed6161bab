#!/bin/sh
# Brings zh_CN.po up to date with the strings in src, and lists what is left to translate there
# and in data/lessons/zh_CN. It fails until nothing is. After changing any English:
#
#   1. Run data/po/update.sh.
#   2. For each string that it lists, write the msgstr in zh_CN.po. A reworded string keeps its
#      old translation, marked "fuzzy": correct it, and delete that word.
#   3. For each lesson that it lists, make the same change in the Chinese (git diff shows what),
#      and replace its first line with the one given.
#   4. Run it again, to see that nothing is left.
#
# Use 样本 for a row of data and 行 for a line, 轮 for an epoch, 坡度 for the slope of the loss and
# 斜率 for that of the line. Avoid characters of ambiguous width: curly quotes, the ellipsis, long
# dashes, arrows and Greek. In a list of hints such as "n line|u update" each first word is a key.
#
# Usage: update.sh [--check] [SOURCE_FOLDER]. With --check, it changes no file.
set -eu
export LC_ALL=C

check=false
if [ "${1-}" = --check ]; then
    check=true
    shift
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "${1-$(dirname "$0")/../..}"
po=data/po/zh_CN.po

# xgettext takes the "% o" of "within 1% of" for a format, so that flag is removed.
extract() {
    xgettext --keyword "$@" --omit-header --force-po --no-wrap --add-location=file --output=- \
        src/*.c src/*/*.[ch] src/*/*/*.[ch] | sed '/^#, c-format$/{N; /[0-9]% /s/.*\n//;}'
}

# The two forms of a PLURAL are separate entries, and xgettext takes one argument at a time.
extract --keyword=_ --keyword=N_ --keyword=PLURAL:2 >"$work/one.pot"
extract --keyword=PLURAL:3 >"$work/many.pot"
msgcat --use-first "$work/one.pot" "$work/many.pot" >"$work/all.pot"
msgmerge --quiet --previous "$po" "$work/all.pot" |
    msgattrib --no-obsolete --no-wrap --add-location=file >"$work/merged.po"
$check || cp "$work/merged.po" "$po"

{
    msgattrib --untranslated --no-wrap "$work/merged.po" | sed '1,/^$/d'
    msgattrib --only-fuzzy --no-wrap "$work/merged.po" | sed '1,/^$/d'
    msgcomm --unique --omit-header --no-wrap "$po" "$work/all.pot" |
        sed -n 's/^msgid /Only in one of src and zh_CN.po: /p'
    # Formats are checked as src uses them, even if an entry has lost its c-format flag.
    msgfmt --check-format --output-file=/dev/null "$work/merged.po" 2>&1 || :

    for english in data/lessons/*.lesson; do
        chinese=data/lessons/zh_CN/${english##*/}
        stamp="# Model-translated from the English whose cksum is $(cksum <"$english")."
        grep -qsxF "$stamp" "$chinese" ||
            printf '%s is missing or stale. Once translated, it starts:\n%s\n' "$chinese" "$stamp"
    done
} >"$work/left"
cat "$work/left"
test ! -s "$work/left"
