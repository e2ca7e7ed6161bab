/* Which part of the landscape the map shows. Only src/plot includes this. */
#ifndef PLOT_MAP_FRAME_H
#define PLOT_MAP_FRAME_H

#include "plot/chart.h"
#include "plot/frame.h"

/* Whether a run's parameters mean the same as the chosen run's, and so belong on its map. */
bool map_has_run(const struct chart *chart, size_t index);

struct extent map_extent(const struct chart *chart, enum axis_direction direction);

#endif
