# Prints the C source of language_chinese (src/base/language.h) from a .po file, leaving out
# the header and what is fuzzy or untranslated. Run it with LC_ALL=C, to compare as strcmp does.
# A .po file escapes its strings as C does, so they are copied as they stand.

function unescaped(string,    result, at, letter) {
    result = ""
    while ((at = index(string, "\\")) > 0) {
        letter = substr(string, at + 1, 1)
        if (index("abfnrtv", letter))
            letter = substr("\a\b\f\n\r\t\v", index("abfnrtv", letter), 1)
        result = result substr(string, 1, at - 1) letter
        string = substr(string, at + 2)
    }
    return result string
}

# "??" would start a trigraph.
function literal(string) {
    gsub(/\?/, "\\?", string)
    return "\"" string "\""
}

function finish_entry(    key, at) {
    if (part["msgid"] != "" && part["msgstr"] != "" && !fuzzy) {
        key = unescaped(part["msgid"])
        for (at = ++count; at > 1 && keys[at - 1] > key; at--) {
            keys[at] = keys[at - 1]
            rows[at] = rows[at - 1]
        }
        keys[at] = key
        rows[at] = "{" literal(part["msgid"]) ", " literal(part["msgstr"]) "},"
    }
    part["msgid"] = part["msgstr"] = keyword = ""
    fuzzy = 0
}

keyword == "msgstr" && !/^[ \t]*"/ { finish_entry() }
/^#,.*fuzzy/ { fuzzy = 1 }
/^#~/ { fuzzy = 0 }
/^#/ { next }
/^msg/ { keyword = $1 }
match($0, /".*"/) { part[keyword] = part[keyword] substr($0, RSTART + 1, RLENGTH - 2) }

END {
    finish_entry()
    print "#include \"base/language.h\""
    print "const struct translation language_chinese[] = {"
    for (row = 1; row <= count; row++)
        print rows[row]
    print "{0, 0}};"
    print "const unsigned language_chinese_count = " (count + 0) ";"
}
