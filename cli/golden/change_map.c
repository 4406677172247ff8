#include "change_map.h"

#include "image/compare.h"

#include <stdlib.h>
#include <string.h>

enum { CHANNELS = 4, LEVEL = 257 }; // an 8-bit level in 16-bit steps
enum { OVERVIEW_SIDE = 240 };       // the page never draws it smaller, so none of its pixels is lost
enum { OUTLINE_SIDE = 64 };

// The first pixel with the largest difference in some part of the picture.
typedef struct {
    int difference, x, y;
} Peak;

// The picture cut into cells, with the peak of each.
typedef struct {
    Size size;
    Peak *peaks; // owned; row by row
} Grid;

static int channel_at(const Frame *frame, int y, int index) {
    const void *row = frame_row(frame, y);
    return frame->format == PIXELS_16 ? ((const uint16_t *)row)[index]
                                      : LEVEL * ((const uint8_t *)row)[index];
}

static Peak pixel_peak(FramePair pair, int x, int y) {
    Peak peak = {.x = x, .y = y};
    for (int i = CHANNELS * x; i < CHANNELS * (x + 1); i++)
        peak.difference =
            MAX(peak.difference, abs(channel_at(pair.actual, y, i) - channel_at(pair.expected, y, i)));
    return peak;
}

static Grid grid_of_peaks(FramePair pair, int most_cells_a_side) {
    Size size = pair.actual->size;
    int longest = MAX(size.width, size.height), cells = MIN(longest, most_cells_a_side);
    Grid grid = {.size = {.width = MAX(size.width * cells / longest, 1),
                          .height = MAX(size.height * cells / longest, 1)}};
    grid.peaks = g_new(Peak, size_pixels(grid.size));
    for (int i = 0; i < size_pixels(grid.size); i++) grid.peaks[i] = (Peak){.difference = -1};

    for (int y = 0; y < size.height; y++) {
        int first_in_row = y * grid.size.height / size.height * grid.size.width;
        for (int x = 0; x < size.width; x++) {
            Peak here = pixel_peak(pair, x, y),
                 *peak = &grid.peaks[first_in_row + x * grid.size.width / size.width];
            if (here.difference > peak->difference) *peak = here;
        }
    }
    return grid;
}

Frame *change_map_overview(FramePair pair, const Frame *heat_map) {
    Grid grid = grid_of_peaks(pair, OVERVIEW_SIDE);
    Frame *overview = frame_new(grid.size, PIXELS_8);
    const Peak *peak = grid.peaks;
    for (int y = 0; overview && y < grid.size.height; y++)
        for (int x = 0; x < grid.size.width; x++, peak++)
            memcpy(frame_row(overview, y) + (ptrdiff_t)CHANNELS * x,
                   frame_row(heat_map, peak->y) + (ptrdiff_t)CHANNELS * peak->x, CHANNELS);
    g_free(grid.peaks);
    return overview;
}

// Which cells are in a changed area. An empty border makes the cell at x, y into [y + 1][x + 1].
typedef bool Marks[OUTLINE_SIDE + 2][OUTLINE_SIDE + 2];

// Marks the cells that changed and their neighbours, so that an outline never covers what it points out.
static void mark_changes(const Grid *grid, Marks marks) {
    int width = grid->size.width, height = grid->size.height, ignored = 0;
    for (int i = 0; i < width * height; i++)
        if (grid->peaks[i].difference > ROUNDING_LEVELS * LEVEL) ignored = ROUNDING_LEVELS * LEVEL;
    for (int i = 0; i < width * height; i++) {
        if (grid->peaks[i].difference <= ignored) continue;
        for (int y = MAX(i / width - 1, 0); y <= MIN(i / width + 1, height - 1); y++)
            for (int x = MAX(i % width - 1, 0); x <= MIN(i % width + 1, width - 1); x++)
                marks[y + 1][x + 1] = true;
    }
}

static char *trace_outline(Size size, Marks marks) {
    GString *path = g_string_new(NULL);
    for (int y = 0; y <= size.height; y++)
        for (int x = 0; x <= size.width; x++) {
            if (marks[y + 1][x + 1] != marks[y][x + 1]) g_string_append_printf(path, "M%d %dh1", x, y);
            if (marks[y + 1][x + 1] != marks[y + 1][x]) g_string_append_printf(path, "M%d %dv1", x, y);
        }
    return g_string_free(path, false);
}

// The larger difference first, and between equals the earlier pixel.
static int compare_peaks(const void *first, const void *second) {
    const Peak *a = first, *b = second;
    if (a->difference != b->difference) return b->difference - a->difference;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

// Unmarks the area that the cell is in, and raises `highest` to the area's peak.
static void take_area(const Grid *grid, Marks marks, int x, int y, Peak *highest) {
    if (!marks[y + 1][x + 1]) return;
    marks[y + 1][x + 1] = false;
    const Peak *peak = &grid->peaks[y * grid->size.width + x];
    if (compare_peaks(peak, highest) < 0) *highest = *peak;
    take_area(grid, marks, x - 1, y, highest);
    take_area(grid, marks, x + 1, y, highest);
    take_area(grid, marks, x, y - 1, highest);
    take_area(grid, marks, x, y + 1, highest);
}

static char *take_spots(const Grid *grid, Marks marks) {
    g_autoptr(GArray) peaks = g_array_new(false, false, sizeof(Peak));
    for (int i = 0; i < size_pixels(grid->size); i++) {
        Peak highest = {0};
        take_area(grid, marks, i % grid->size.width, i / grid->size.width, &highest);
        if (highest.difference > 0) g_array_append_val(peaks, highest);
    }
    g_array_sort(peaks, compare_peaks);
    GString *spots = g_string_new(NULL);
    for (guint i = 0; i < peaks->len; i++) {
        Peak peak = g_array_index(peaks, Peak, i);
        g_string_append_printf(spots, "%s%d,%d", i ? " " : "", peak.x, peak.y);
    }
    return g_string_free(spots, false);
}

ChangedAreas change_map_areas(FramePair pair) {
    Grid grid = grid_of_peaks(pair, OUTLINE_SIDE);
    Marks marks = {0};
    mark_changes(&grid, marks);
    ChangedAreas areas = {.grid = grid.size, .outline = trace_outline(grid.size, marks)};
    areas.spots = take_spots(&grid, marks);
    g_free(grid.peaks);
    return areas;
}

void changed_areas_clear(ChangedAreas *areas) {
    g_clear_pointer(&areas->outline, g_free);
    g_clear_pointer(&areas->spots, g_free);
}
