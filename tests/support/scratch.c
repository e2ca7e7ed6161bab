#include "support/scratch.h"

#include "support/paths.h"
#include "support/require.h"

#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

const char *scratch_write(const char *path, const char *contents)
{
    return scratch_write_bytes(path, contents, strlen(contents));
}

const char *scratch_write_bytes(const char *path, const void *bytes, size_t count)
{
    FILE *file = fopen(path, "wb");
    REQUIRE(file);
    REQUIRE(fwrite(bytes, 1, count, file) == count);
    REQUIRE(fclose(file) == 0);
    return path;
}

char *scratch_read(const char *path)
{
    struct stat status;
    FILE *file = fopen(path, "rb");
    if (!file || fstat(fileno(file), &status) != 0)
        err(EXIT_FAILURE, "%s", path);
    size_t size = (size_t)status.st_size;
    char *contents = calloc(size + 1, 1);
    REQUIRE(contents && fread(contents, 1, size, file) == size);
    fclose(file);
    return contents;
}

char *scratch_read_source(const char *path)
{
    char *whole_path;
    REQUIRE(asprintf(&whole_path, "%s/%s", path_of_source, path) >= 0);
    char *contents = scratch_read(whole_path);
    free(whole_path);
    return contents;
}

char *scratch_directory(void)
{
    const char *parent = getenv("TMPDIR");
    char *path;
    REQUIRE(asprintf(&path, "%s/gdtutor-XXXXXX", parent && *parent == '/' ? parent : "/tmp") >= 0);
    REQUIRE(mkdtemp(path));
    return path;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

void scratch_remove(const char *path)
{
    enum { OPEN_DIRECTORIES = 8 };
    REQUIRE(nftw(path, remove_entry, OPEN_DIRECTORIES, FTW_DEPTH | FTW_PHYS) == 0);
}
