// Where two pictures differ, in forms that survive being shrunk to fit a screen.
#pragma once

#include "image/frame.h"

// The frames have one size, and each is PIXELS_8 or PIXELS_16.
typedef struct {
    const Frame *expected, *actual;
} FramePair;

// A small copy of the pair's heat map, in which each pixel stands for the hottest of those it replaces.
Frame *change_map_overview(FramePair pair, const Frame *heat_map);

// The areas that changed. Differences within rounding count only if there are no others.
typedef struct {
    Size grid;     // the outline's units
    char *outline; // an SVG path around the areas, clear of the changed pixels
    char *spots;   // "X,Y X,Y": the largest difference in each area, from the largest down
} ChangedAreas;

ChangedAreas change_map_areas(FramePair pair);
void changed_areas_clear(ChangedAreas *areas);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChangedAreas, changed_areas_clear)
