// A contact sheet: frames spread evenly over the range, each above its time. It is as wide as --size, and its
// cells have that size's shape.
#include "digits.h"
#include "sink.h"

#include "base/failure.h"
#include "output/atomic_file.h"
#include "output/picture_file.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_CELLS_PER_SIDE = 64, BACKGROUND_LEVEL = 24 };
// Captions and gaps are measured in dots: the squares of the font, each one or more pixels wide.
enum { GAP = 2, CAPTION_HEIGHT = LETTER_HEIGHT + 3 * GAP };
// Dots grow with the cells: a column is about this many dots wide.
enum { DOTS_PER_COLUMN = 150 };

typedef struct {
    Sink sink;
    Size grid;  // columns and rows
    Size cell;  // one frame, in pixels
    Size pitch; // from one cell's corner to the next one's
    int dot;    // a dot's side, in pixels
    int margin; // on the left
    int pasted; // cells filled so far
    Frame *picture;
    Facts facts;
} Sheet;

static char *caption(const RenderPlan *plan, int64_t number) {
    int decimals = rational_value(plan->encoding.rate) > 100 ? 3 : 2;
    return g_strdup_printf("%.*fs", decimals, rational_value(render_plan_time(plan, number)));
}

static int caption_dots(const RenderPlan *plan, int64_t number) {
    g_autofree char *text = caption(plan, number);
    return LETTER_WIDTH * (int)strlen(text);
}

static int64_t next(const Sink *sink, int64_t number) {
    FrameRange frames = sink->plan->frames;
    int64_t cell = ((number - frames.first) * sink->count + frames.count - 1) / frames.count;
    return frames.first + cell * frames.count / sink->count;
}

static bool paste(Sink *sink, const RenderedFrame *rendered) {
    Sheet *sheet = (Sheet *)sink;
    int left = sheet->margin + sheet->pasted % sheet->grid.width * sheet->pitch.width;
    int top = GAP * sheet->dot + sheet->pasted / sheet->grid.width * sheet->pitch.height;
    sheet->pasted++;
    for (int y = 0; y < sheet->cell.height; y++)
        memcpy((uint32_t *)frame_row(sheet->picture, top + y) + left, frame_row(rendered->frame, y),
               sizeof(uint32_t) * sheet->cell.width);
    g_autofree char *text = caption(sink->plan, rendered->number);
    digits_draw(sheet->picture, left, top + sheet->cell.height + GAP * sheet->dot, sheet->dot, text);
    return true;
}

static bool finish(Sink *sink) {
    const Sheet *sheet = (Sheet *)sink;
    return picture_file_write(sink->plan->options->output, &sink->plan->encoding, sheet->picture,
                              &sheet->facts);
}

static void clear(Sink *sink) {
    frame_free(((Sheet *)sink)->picture);
    facts_clear(&((Sheet *)sink)->facts);
}

static bool parse_grid(const char *text, Size *grid) {
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", 2);
    guint64 columns, rows;
    if (g_strv_length(sides) != 2 ||
        !g_ascii_string_to_unsigned(sides[0], 10, 1, MOST_CELLS_PER_SIDE, &columns, NULL) ||
        !g_ascii_string_to_unsigned(sides[1], 10, 1, MOST_CELLS_PER_SIDE, &rows, NULL))
        return fail(STATUS_BAD_INPUT, "--grid: '%s' is not COLUMNSxROWS, each from 1 to %d", text,
                    MOST_CELLS_PER_SIDE);
    *grid = (Size){(int)columns, (int)rows};
    return true;
}

static bool lay_out(Sheet *sheet) {
    const RenderPlan *plan = sheet->sink.plan;
    Size size = plan->encoding.size;
    int columns = sheet->grid.width;
    sheet->sink.count = MIN(size_pixels(sheet->grid), plan->frames.count);
    sheet->dot = MAX(1, size.width / columns / DOTS_PER_COLUMN);
    int gap = GAP * sheet->dot;
    sheet->pitch.width = (size.width - gap) / columns;
    sheet->margin = (size.width - columns * sheet->pitch.width + gap) / 2;
    sheet->cell.width = sheet->pitch.width - gap;
    sheet->cell.height = MAX(1, (sheet->cell.width * size.height + size.width / 2) / size.width);
    sheet->pitch.height = sheet->cell.height + CAPTION_HEIGHT * sheet->dot;

    int64_t last = range_end(plan->frames) - 1;
    int longest = MAX(caption_dots(plan, plan->frames.first), caption_dots(plan, last));
    if (sheet->cell.width < longest * sheet->dot)
        return fail(STATUS_BAD_INPUT, "--sheet: %d columns with their times need a --size at least %d wide",
                    columns, columns * (longest + GAP) + GAP);
    size.height = gap + (int)(sheet->sink.count + columns - 1) / columns * sheet->pitch.height;
    if (size.height > LARGEST_SIDE)
        return fail(STATUS_BAD_INPUT,
                    "--sheet: it would be %d pixels high, over %d; use fewer rows or a smaller --size",
                    size.height, LARGEST_SIDE);
    if (!(sheet->picture = frame_new(size, PIXELS_8))) return false;
    sheet->picture->has_alpha = plan->encoding.has_alpha;
    const uint8_t background[] = {BACKGROUND_LEVEL, BACKGROUND_LEVEL, BACKGROUND_LEVEL, UINT8_MAX};
    for (int64_t i = 0; i < size_pixels(size); i++)
        memcpy(sheet->picture->memory + i * sizeof background, background, sizeof background);
    return true;
}

static Facts sheet_facts(const RenderPlan *plan, Size grid) {
    Facts facts = job_facts(plan->job, NULL);
    g_autofree char *arguments = facts.text[FACT_ARGUMENTS];
    facts.text[FACT_ARGUMENTS] =
        g_strdup_printf("%s --sheet --grid %dx%d --from %" PRId64 "f --to %" PRId64 "f", arguments,
                        grid.width, grid.height, plan->frames.first, range_end(plan->frames));
    return facts;
}

Sink *sheet_open(const RenderPlan *plan) {
    Sheet *sheet = sink_new(plan, sizeof *sheet);
    g_autoptr(Sink) sink = &sheet->sink;
    sink->next = next;
    sink->write = paste;
    sink->finish = finish;
    sink->clear = clear;
    const Options *options = plan->options;
    if (!parse_grid(options->grid ? options->grid : "4x4", &sheet->grid) || !lay_out(sheet) ||
        !atomic_file_check(options->output))
        return NULL;
    sheet->facts = sheet_facts(plan, sheet->grid);
    plan->job->size = sheet->cell;
    return g_steal_pointer(&sink);
}
