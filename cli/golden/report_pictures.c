#include "report_pictures.h"

#include "change_map.h"
#include "template.h"

#include "base/embedded.h"
#include "output/atomic_file.h"
#include "output/png_file.h"

#include <unistd.h>

// Each of a case's files is named NAME.ROLE.EXTENSION.
typedef enum { ROLE_EXPECTED, ROLE_ACTUAL, ROLE_HEAT, ROLE_OVERVIEW, ROLE_VALUES, ROLE_COUNT } Role;

static const char *const endings[ROLE_COUNT] = {
    [ROLE_EXPECTED] = "expected.png", [ROLE_ACTUAL] = "actual.png", [ROLE_HEAT] = "heat.png",
    [ROLE_OVERVIEW] = "overview.png", [ROLE_VALUES] = "values.js",
};

typedef struct {
    char *paths[ROLE_COUNT], *addresses[ROLE_COUNT]; // on the disk, and from the page
} Files;

static void files_clear(Files *files) {
    for (Role role = 0; role < ROLE_COUNT; role++) {
        g_free(files->paths[role]);
        g_free(files->addresses[role]);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Files, files_clear)

static Files files_for(const char *report_folder, const char *name) {
    g_autofree char *escaped = g_uri_escape_string(name, NULL, false);
    Files files;
    for (Role role = 0; role < ROLE_COUNT; role++) {
        files.paths[role] =
            g_strdup_printf("%s/" REPORT_PICTURES "/%s.%s", report_folder, name, endings[role]);
        files.addresses[role] = g_strdup_printf(REPORT_PICTURES "/%s.%s", escaped, endings[role]);
    }
    return files;
}

static bool append_data_address(GString *script, const char *png_path) {
    g_autofree char *png = NULL;
    g_autoptr(GError) error = NULL;
    size_t length;
    if (!g_file_get_contents(png_path, &png, &length, &error))
        return fail(STATUS_SYSTEM, "%s", error->message);
    g_autofree char *base64 = g_base64_encode((const guchar *)png, length);
    g_string_append_printf(script, "\"data:image/png;base64,%s\",", base64);
    return true;
}

// A page that was opened from a disk may show the pictures beside it, but not read their pixels. It may read
// those that a script hands to it.
static bool write_values(const Files *files) {
    g_autoptr(GString) script = g_string_new("document.currentScript.pictures = [");
    if (!append_data_address(script, files->paths[ROLE_EXPECTED]) ||
        !append_data_address(script, files->paths[ROLE_ACTUAL]))
        return false;
    g_string_append(script, "];\n");

    g_autoptr(AtomicFile) file = atomic_file_open(files->paths[ROLE_VALUES]);
    if (!file) return false;
    fwrite(script->str, 1, script->len, file->stream);
    return atomic_file_commit(file);
}

static bool write_heat_maps(const Files *files, FramePair pair) {
    g_autoptr(Frame) heat_map = frames_heat_map(pair.expected, pair.actual);
    g_autoptr(Frame) overview = heat_map ? change_map_overview(pair, heat_map) : NULL;
    return overview && png_file_write(files->paths[ROLE_HEAT], heat_map, NULL, PNG_QUICK) &&
           png_file_write(files->paths[ROLE_OVERVIEW], overview, NULL, PNG_QUICK);
}

static char *outline_html(const Files *files, FramePair pair) {
    g_auto(ChangedAreas) areas = change_map_areas(pair);
    g_autofree char *box = g_strdup_printf("0 0 %d %d", areas.grid.width, areas.grid.height);
    GString *html = g_string_new(NULL);
    const Slot slots[] = {
        {.name = "box", .text = box},
        {.name = "outline", .text = areas.outline},
        {.name = "spots", .text = areas.spots},
        {.name = "values", .text = files->addresses[ROLE_VALUES]},
        {0},
    };
    template_fill(html, embedded_text("cli/golden/outline.html"), slots);
    return g_string_free(html, false);
}

typedef struct {
    const char *kind, *caption;
    const char *shown, *linked; // addresses
    Size size;
    const char *outline; // HTML, or NULL
} Figure;

// A case's figures share a `field` that the largest fits in, so that all are drawn to one scale.
static void append_figure(GString *html, Figure figure, Size field) {
    g_autofree char *size = g_strdup_printf("%d×%d", figure.size.width, figure.size.height);
    g_autofree char *style =
        g_strdup_printf("--field-width: %d; --field-height: %d; --width: %d; --height: %d", field.width,
                        field.height, figure.size.width, figure.size.height);
    const Slot slots[] = {
        {.name = "kind", .text = figure.kind},
        {.name = "caption", .text = figure.caption},
        {.name = "shown", .text = figure.shown},
        {.name = "linked", .text = figure.linked ? figure.linked : figure.shown},
        {.name = "size", .text = size},
        {.name = "style", .text = style},
        {.name = "outline", .text = figure.outline, .markup = true},
        {0},
    };
    template_fill(html, embedded_text("cli/golden/figure.html"), slots);
}

static void append_figures(GString *html, const Files *files, FramePair pair, bool compared) {
    Size was = pair.expected ? pair.expected->size : (Size){0},
         now = pair.actual ? pair.actual->size : (Size){0};
    Size field = {.width = MAX(was.width, now.width), .height = MAX(was.height, now.height)};
    g_autofree char *outline = compared ? outline_html(files, pair) : NULL;
    char *const *addresses = files->addresses;
    Figure expected = {
        .kind = "expected", .caption = "Expected", .shown = addresses[ROLE_EXPECTED], .size = was};
    Figure actual = {.kind = "actual",
                     .caption = "Actual",
                     .shown = addresses[ROLE_ACTUAL],
                     .size = now,
                     .outline = outline};
    Figure heat = {.kind = "heat",
                   .caption = "Heat map",
                   .shown = addresses[ROLE_OVERVIEW],
                   .linked = addresses[ROLE_HEAT],
                   .size = now};
    if (pair.expected) append_figure(html, expected, field);
    if (pair.actual) append_figure(html, actual, field);
    if (compared) append_figure(html, heat, field);
}

bool report_pictures_write(const char *report_folder, const CaseResult *result, GString *html) {
    g_auto(Files) files = files_for(report_folder, case_name(result->golden_case));
    for (Role role = 0; role < ROLE_COUNT; role++) unlink(files.paths[role]);

    bool changed = result->outcome != OUTCOME_PASSED;
    bool compared = changed && pictures_same_size(&result->expected, &result->actual);
    FramePair pair = {.expected = changed ? result->expected.frame : NULL, .actual = result->actual.frame};
    // The golden is written anew, not copied: a browser would obey its colour chunks, and the comparison does not.
    if (pair.expected &&
        !png_file_write(files.paths[ROLE_EXPECTED], pair.expected, &result->expected.facts, PNG_QUICK))
        return false;
    if (pair.actual &&
        !png_file_write(files.paths[ROLE_ACTUAL], pair.actual, &result->actual.facts, PNG_QUICK))
        return false;
    if (compared && !(write_values(&files) && write_heat_maps(&files, pair))) return false;
    append_figures(html, &files, pair, compared);
    return true;
}
