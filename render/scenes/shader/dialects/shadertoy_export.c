#include "scenes/shader/dialects/shadertoy_export.h"

#include "base/directives.h"
#include "base/failure.h"
#include "base/text_file.h"
#include "scenes/shader/channels/kinds.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef struct {
    const char *path;
    const json_t *passes;
    PassGraph *graph;
    Controls *controls;
    GHashTable *seen_directives;
} Export;

bool shadertoy_is_export(const char *path) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    if (g_str_has_suffix(lower, ".json")) return true;
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    if (!file) return false;
    char start[256] = "";
    start[fread(start, 1, sizeof start - 1, file)] = '\0';
    fclose(file);
    char first = start[strspn(start, "\xef\xbb\xbf \t\r\n")];
    return first == '{' || first == '[';
}

// "" if the key is missing or is no string.
static const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

// The API and the site name some keys differently.
static const char *text_at_either(const json_t *object, const char *key, const char *other) {
    return text_at(object, json_object_get(object, key) ? key : other);
}

// NULL if the id is no buffer's.
static const TargetLayout *buffer_of(const json_t *port) {
    static const struct {
        char letter;
        const char *in_api, *on_site;
    } ids[] = {
        {'A', "257", "4dXGR8"}, {'B', "258", "XsXGR8"}, {'C', "259", "4sXGR8"}, {'D', "260", "XdfGR8"}};
    const json_t *id = json_object_get(port, "id");
    g_autofree char *text =
        json_is_number(id) ? g_strdup_printf("%.0f", json_number_value(id)) : g_strdup(text_at(port, "id"));
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++)
        if (strcmp(text, ids[i].in_api) == 0 || strcmp(text, ids[i].on_site) == 0)
            return target_lettered(ids[i].letter);
    return NULL;
}

static void find_texture(const Export *export, const char *address, Channel *channel) {
    g_autofree char *name = g_path_get_basename(address), *path = path_beside(export->path, name);
    g_autofree char *parent = g_path_get_dirname(export->path), *folder = path_real(parent);
    g_autofree char *shown = g_strescape(name, NULL);
    if (folder && path_is_file_in(path, folder))
        channel_set(channel, &channel_picture, g_steal_pointer(&path));
    else
        channel_set(channel, &channel_unavailable,
                    g_strdup_printf("the texture %s is not in the export's folder; save it there", shown));
}

static bool read_input(const Export *export, const json_t *port, Pass *pass) {
    const json_t *given = json_object_get(port, "channel");
    json_int_t number = json_is_integer(given) ? json_integer_value(given) : -1;
    if (number < 0 || number >= MOST_CHANNELS)
        return fail(STATUS_BAD_INPUT, "an input's channel is not 0 to 3");
    Channel *channel = &pass->channels[number];
    const char *type = text_at_either(port, "ctype", "type");
    if (strcmp(type, "buffer") == 0) {
        const TargetLayout *buffer = buffer_of(port);
        if (!buffer)
            return fail(STATUS_BAD_INPUT, "iChannel%d: the id is not that of Buffer A to D", (int)number);
        channel_set(channel, &channel_buffer, NULL);
        channel->buffer = graph_target(export->graph, buffer);
    } else if (strcmp(type, "texture") == 0) {
        find_texture(export, text_at_either(port, "src", "filepath"), channel);
    } else if (strcmp(type, "keyboard") == 0) {
        channel_set(channel, &channel_keyboard, NULL);
    } else {
        g_autofree char *shown = g_strescape(type, NULL);
        channel_set(channel, &channel_unavailable,
                    g_strdup_printf("'%s' inputs are not supported; make the shader do without it", shown));
    }
    const json_t *sampler = json_object_get(port, "sampler");
    channel_adjust(channel, text_at(sampler, "filter"));
    channel_adjust(channel, text_at(sampler, "wrap"));
    if (strcmp(text_at(sampler, "vflip"), "false") == 0 || json_is_false(json_object_get(sampler, "vflip")))
        channel->flips = false;
    return true;
}

static const json_t *first_of_type(const Export *export, const char *type) {
    for (size_t i = 0; i < json_array_size(export->passes); i++)
        if (strcmp(text_at(json_array_get(export->passes, i), "type"), type) == 0)
            return json_array_get(export->passes, i);
    return NULL;
}

static bool add_code(const Export *export, const json_t *description, const char *tab, Source *source) {
    g_autofree char *name = g_strdup_printf("%s[%s]", export->path, tab);
    if (!json_is_string(json_object_get(description, "code")))
        return fail(STATUS_BAD_INPUT, "%s: the pass has no code", name);
    return source_add_confined(source, name, text_at(description, "code"), export->path);
}

static bool read_pass(const Export *export, const json_t *description, const TargetLayout *target) {
    Pass *pass = graph_add_pass(export->graph, target);
    if (!pass) return failure_prefix("%s", export->path);
    for (int i = 0; i < MOST_CHANNELS; i++) channel_set(&pass->channels[i], &channel_black, NULL);
    const json_t *inputs = json_object_get(description, "inputs"), *common = first_of_type(export, "common");
    for (size_t i = 0; i < json_array_size(inputs); i++)
        if (!read_input(export, json_array_get(inputs, i), pass))
            return failure_prefix("%s: %s", export->path, target->name);
    if (common && !add_code(export, common, "Common", pass->source)) return false;
    if (!add_code(export, description, target->name, pass->source)) return false;
    return directives_read_more(pass->source, export->controls, export->seen_directives, NULL, NULL);
}

// A Cube A pass is left out: only a cube map input, which is refused, could show it.
static bool read_passes(const Export *export) {
    const json_t *image = first_of_type(export, "image");
    if (!image)
        return fail(STATUS_BAD_INPUT, "%s: not a Shadertoy export: it has no Image pass", export->path);
    if (!read_pass(export, image, target_lettered('I'))) return false;
    for (size_t i = 0; i < json_array_size(export->passes); i++) {
        const json_t *pass = json_array_get(export->passes, i);
        if (strcmp(text_at(pass, "type"), "buffer") != 0) continue;
        const TargetLayout *buffer = buffer_of(json_array_get(json_object_get(pass, "outputs"), 0));
        if (!buffer)
            return fail(STATUS_BAD_INPUT, "%s: a buffer's id is not that of Buffer A to D", export->path);
        if (!read_pass(export, pass, buffer)) return false;
    }
    if (first_of_type(export, "sound")) notice("%s: the Sound pass is skipped", export->path);
    return true;
}

bool shadertoy_export_parse(const char *text, const char *path, PassGraph *graph, Controls *controls) {
    json_error_t error;
    g_autoptr(json_t) root = json_loads(text, JSON_ALLOW_NUL, &error);
    if (!root) return fail_at(path, MAX(error.line, 1), "not valid JSON: %s", error.text);
    if (json_object_get(root, "Error")) {
        g_autofree char *shown = g_strescape(text_at(root, "Error"), NULL);
        return fail(STATUS_BAD_INPUT, "%s: holds no shader, only Shadertoy's answer '%s'", path, shown);
    }
    const json_t *shader = json_object_get(root, "Shader");
    if (!shader) shader = json_object_get(root, "shaders");
    if (!shader) shader = root;
    if (json_array_size(shader) > 1)
        notice("%s: drawing the first of %zu shaders", path, json_array_size(shader));
    if (json_is_array(shader)) shader = json_array_get(shader, 0);

    g_autoptr(GHashTable) seen = directives_seen_new();
    return read_passes(&(Export){.path = path,
                                 .passes = json_object_get(shader, "renderpass"),
                                 .graph = graph,
                                 .controls = controls,
                                 .seen_directives = seen});
}

bool shadertoy_export_read(const char *path, PassGraph *graph, Controls *controls) {
    g_autofree char *text = text_file_read(path, LARGEST_EXPORT_BYTES);
    return text && shadertoy_export_parse(text, path, graph, controls);
}
