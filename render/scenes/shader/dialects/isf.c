// The Interactive Shader Format, versions 1 and 2: a main() under a comment of JSON, which lists its inputs and passes.
#include "scenes/shader/dialects/arranging.h"

#include "base/failure.h"
#include "base/text_file.h"
#include "scenes/shader/channels/kinds.h"
#include "scenes/shader/dialects/isf_inputs.h"
#include "scenes/shader/dialects/json.h"

// The text of the first block comment, if that is such JSON, and the line that it starts on. NULL otherwise.
static char *header_text(const Source *source, int *line) {
    const char *text = source->text->str, *start = text;
    while (*(start += strspn(start, " \t\n")) == '#' || g_str_has_prefix(start, "//"))
        start = strchrnul(start, '\n');
    const char *end = g_str_has_prefix(start, "/*") ? strstr(start += 2, "*/") : NULL;
    if (!end) return NULL;
    for (*line = 1; text < start; text++) *line += *text == '\n';
    g_autofree char *header = g_utf8_make_valid(start, end - start);
    bool is_isf = g_regex_match_simple("^\\s*\\{.*\"(ISFVSN|INPUTS|CATEGORIES|PASSES|CREDIT|DESCRIPTION)\"",
                                       header, G_REGEX_DOTALL, 0);
    return is_isf || (g_regex_match_simple("^\\s*\\{\\s*\\}\\s*$", header, 0, 0)) ? g_steal_pointer(&header)
                                                                                  : NULL;
}

static bool recognises(const Source *source) {
    g_autofree char *header = header_text(source, &(int){0});
    return header && source_count(source, "void", "main");
}

// The editors' own parser lets a list end in a comma.
static json_t *read_header(const Arrangement *file) {
    int line = 0;
    g_autofree char *text = header_text(file->graph->image->source, &line);
    g_autoptr(GRegex) last_comma =
        g_regex_new("\"(\\\\.|[^\"\\\\]++)*+\"(*SKIP)(*F)|,(?=\\s*[]}])", 0, 0, NULL);
    g_autofree char *strict = g_regex_replace_literal(last_comma, text, -1, 0, " ", 0, NULL);
    json_error_t error;
    json_t *header = json_loads(strict ? strict : text, 0, &error);
    if (!header)
        fail_at(file->path, line + MAX(error.line, 1) - 1, "the ISF header is not valid JSON: %s",
                error.text);
    return header;
}

// One that only makes the call that every one must is no custom shader.
static bool check_vertex_shader(const char *path) {
    const char *dot = strrchr(path, '.');
    g_autofree char *stem = g_strndup(path, dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path));
    g_autofree char *beside = g_strconcat(stem, ".vs", NULL);
    if (!file_is_there(beside)) return true;
    g_autoptr(Source) vertex = source_new();
    return source_add_file(vertex, beside) &&
           (source_count(vertex, NULL, ";") <= 1 ||
            fail(STATUS_BAD_INPUT, "%s: it has a custom vertex shader, %s, and those are not run", path,
                 beside));
}

// Passes.

static bool is_on(const json_t *object, const char *key) {
    g_autofree char *lower = g_ascii_strdown(key, -1);
    return isf_number(json_object_get(object, key), isf_number(json_object_get(object, lower), 0)) > 0;
}

// Version 1 names its persistent buffers apart, in a list or as keys with their sizes.
static const json_t *older_entry(const json_t *header, const char *target) {
    const json_t *buffers = json_object_get(header, "PERSISTENT_BUFFERS");
    for (size_t i = 0; i < json_array_size(buffers); i++)
        if (g_strcmp0(json_string_value(json_array_get(buffers, i)), target) == 0)
            return json_array_get(buffers, i);
    return json_object_get(buffers, target);
}

static bool is_persistent(const json_t *header, const char *target) {
    const json_t *passes = json_object_get(header, "PASSES");
    for (size_t i = 0; i < json_array_size(passes); i++) {
        const json_t *pass = json_array_get(passes, i);
        if (strcmp(json_text_at(pass, "TARGET"), target) == 0 && is_on(pass, "PERSISTENT")) return true;
    }
    return older_entry(header, target) != NULL;
}

static const char *formula_at(const json_t *pass, const json_t *older, const char *key) {
    const json_t *value = json_object_get(json_object_get(pass, key) ? pass : older, key);
    g_autofree char *text = json_is_number(value)   ? g_strdup_printf("%.0f", json_number_value(value))
                            : json_is_string(value) ? text_printable(json_string_value(value))
                                                    : NULL;
    return g_intern_string(text);
}

static void number_pass(Pass *pass, size_t index) {
    g_string_append_printf(pass->prelude, "const int PASSINDEX = %zu;\n", index);
}

static Pass *add_buffer(const Arrangement *file, const json_t *header, size_t index) {
    const json_t *description = json_array_get(json_object_get(header, "PASSES"), index);
    const char *name = json_text_at(description, "TARGET");
    const json_t *older = older_entry(header, name);
    bool has_floats = is_on(description, "FLOAT") || is_on(older, "FLOAT");
    TargetLayout layout = arrange_layout(file, name, has_floats ? TEXELS_RGBA32F : TEXELS_RGBA8);
    layout.size.width = formula_at(description, older, "WIDTH");
    layout.size.height = formula_at(description, older, "HEIGHT");
    Pass *pass = arrange_buffer(file, &layout);
    if (pass) number_pass(pass, index);
    return pass;
}

static bool declare_targets(const Arrangement *file, const json_t *passes) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < json_array_size(passes); i++) {
        const char *name = json_text_at(json_array_get(passes, i), "TARGET");
        if (*name && g_hash_table_add(seen, (char *)name) && !isf_declare_sampler(file, name))
            return failure_prefix("%s: PASSES", file->path);
    }
    return true;
}

// A buffer that is not persistent holds nothing until its pass has run in this frame.
static bool connect_buffers(const PassGraph *graph, const json_t *header) {
    for (guint i = 0; i < graph->targets->len; i++) {
        Target *buffer = graph->targets->pdata[i];
        bool is_filled = is_persistent(header, buffer->layout.name);
        for (guint j = 0; !buffer->layout.letter && j < graph->passes->len; j++) {
            Pass *pass = graph->passes->pdata[j];
            if (!arrange_reading(pass, buffer->layout.name, buffer, SAMPLER_LINEAR)) return false;
            if (!is_filled) channel_blacken(&pass->channels[pass_channel_named(pass, buffer->layout.name)]);
            is_filled |= pass->target == buffer;
        }
    }
    return true;
}

// The last pass gives the picture. Any other that has no target could be seen by nothing.
static bool add_passes(const Arrangement *file, const json_t *header) {
    const json_t *passes = json_object_get(header, "PASSES");
    size_t count = json_array_size(passes);
    if (!declare_targets(file, passes)) return false;
    Pass *last = NULL;
    for (size_t i = 0; i < count; i++) {
        last = NULL;
        if (*json_text_at(json_array_get(passes, i), "TARGET") && !(last = add_buffer(file, header, i)))
            return false;
    }
    number_pass(file->graph->image, MAX(count, 1) - 1);
    return connect_buffers(file->graph, header) && (!last || arrange_showing(file, last->target));
}

static bool arrange(const Arrangement *file) {
    g_autoptr(json_t) header = read_header(file);
    if (!header || !check_vertex_shader(file->path) || !isf_read_inputs(file, header)) return false;
    if (!file->controls->summary)
        file->controls->summary = text_printable(json_text_at(header, "DESCRIPTION"));
    return add_passes(file, header);
}

static const FedName names[] = {
    {.name = "RENDERSIZE", .feed = FEED_SIZE, .exclusive = true},
    {.name = "TIME", .feed = FEED_TIME, .exclusive = true},
    {.name = "TIMEDELTA", .feed = FEED_ELAPSED, .exclusive = true},
    {.name = "FRAMEINDEX", .feed = FEED_FRAME, .exclusive = true},
    {.name = "_*_imgRect", .feed = FEED_CHANNEL_BOUNDS, .exclusive = true},
    {.name = "_*_imgSize", .feed = FEED_CHANNEL_SIZE, .exclusive = true},
    {.name = "DATE",
     .feed = FEED_DATE,
     .exclusive = true,
     .help = "Year, month, day, and the seconds at time 0",
     .prelude_type = "vec4",
     .initial = {2000, 1, 1}},
    {0},
};

const Dialect dialect_isf = {
    .recognises = recognises,
    .arrange = arrange,
    .prelude = "dialects/isf.glsl",
    .names = names,
    .workarounds = WORKAROUND_POWERS,
    .lies_over_black = true,
};
