#!/bin/sh
# Prints the C source of embedded_files (src/base/embedded.h).
# Usage: embed.sh SOURCE-ROOT data/FILE...
set -eu
cd "$1"
shift
files=$(printf '%s\n' "$@" | LC_ALL=C sort)

echo '#include "base/embedded.h"'
echo 'const struct embedded_file embedded_files[] = {'
for file in $files; do
    # A list of bytes, because C promises string literals only up to 4095 characters.
    bytes=$(od -An -v -tu1 "$file")
    echo "{\"${file#data/}\", (const char *)(const unsigned char[]){"
    echo "$bytes" | sed 's/[0-9][0-9]*/&,/g'
    echo '0}},'
done
echo '{0, 0}};'
