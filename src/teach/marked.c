#include "teach/marked.h"

void marked_add(struct marked *marked, const char *string, enum role role, bool result)
{
    size_t start = marked->text.length;
    text_add(&marked->text, string);
    if ((role != ROLE_PLAIN || result) && marked->count < MARKED_MOST)
        marked->marks[marked->count++] = (struct mark){start, marked->text.length, role, result};
}

struct mark marked_at(const struct marked *marked, size_t offset)
{
    for (size_t i = 0; i < marked->count; i++)
        if (marked->marks[i].start <= offset && offset < marked->marks[i].end)
            return marked->marks[i];
    return (struct mark){0};
}
