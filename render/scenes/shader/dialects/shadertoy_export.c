#include "scenes/shader/dialects/shadertoy_export.h"

#include "base/directives.h"
#include "base/failure.h"
#include "base/text_file.h"
#include "base/words.h"
#include "scenes/shader/channels/files.h"
#include "scenes/shader/channels/kinds.h"
#include "scenes/shader/dialects/json.h"

#include <stdio.h>
#include <string.h>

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

// The API and the site name some keys differently.
static const char *text_at_either(const json_t *object, const char *key, const char *other) {
    return json_text_at(object, json_object_get(object, key) ? key : other);
}

// NULL if the id is no buffer's.
static const TargetLayout *buffer_of(const json_t *port) {
    static const struct {
        char letter;
        const char *in_api, *on_site;
    } ids[] = {{'A', "257", "4dXGR8"},
               {'B', "258", "XsXGR8"},
               {'C', "259", "4sXGR8"},
               {'D', "260", "XdfGR8"},
               {'X', "41", "4dX3Rr"}};
    const json_t *id = json_object_get(port, "id");
    g_autofree char *text = json_is_number(id) ? g_strdup_printf("%.0f", json_number_value(id))
                                               : g_strdup(json_text_at(port, "id"));
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++)
        if (strcmp(text, ids[i].in_api) == 0 || strcmp(text, ids[i].on_site) == 0)
            return target_lettered(ids[i].letter);
    return NULL;
}

// Of the address, only the last part is used, and only for a file that really is in the export's folder.
static bool find_file(const Export *export, const char *given, const ChannelKind *kind, Channel *channel) {
    g_autofree char *address = g_strconcat(g_str_has_prefix(given, "/") ? STOCK_ADDRESS : "", given, NULL);
    g_autofree char *name = g_path_get_basename(address), *path = path_beside(export->path, name);
    g_autofree char *parent = g_path_get_dirname(export->path), *folder = path_real(parent);
    bool is_beside = folder != NULL;
    for (int face = 0; is_beside && face < (kind == &channel_cube ? CUBE_FACES : 1); face++) {
        g_autofree char *file = cube_face_path(path, face);
        is_beside = path_is_file_in(file, folder);
    }
    return channel_find_file(channel, &export->graph->media, is_beside ? path : NULL, address, kind);
}

static bool read_source(const Export *export, const json_t *port, Channel *channel) {
    static const struct {
        const char *type;
        const ChannelKind *kind;
        const char *device; // for one that is no file
    } media[] = {{"texture", &channel_picture, NULL},    {"cubemap", &channel_cube, NULL},
                 {"volume", &channel_volume, NULL},      {"video", &channel_video, NULL},
                 {"music", &channel_audio, NULL},        {"musicstream", &channel_audio, NULL},
                 {"webcam", &channel_video, "a camera"}, {"mic", &channel_audio, "a microphone"}};
    const char *type = text_at_either(port, "ctype", "type");
    const TargetLayout *buffer = buffer_of(port);
    if (buffer && strcmp(type, buffer->kind == TARGET_CUBE ? "cubemap" : "buffer") == 0) {
        PassGraph *graph = channel->pass->kind == TARGET_SOUND ? export->graph->sound : export->graph;
        channel_set_buffer(channel, graph_target(graph, buffer));
        return true;
    }
    if (strcmp(type, "buffer") == 0)
        return fail(STATUS_BAD_INPUT, "iChannel%d: the id is not that of Buffer A to D", channel->number);
    for (size_t i = 0; i < G_N_ELEMENTS(media); i++) {
        if (strcmp(type, media[i].type) != 0) continue;
        if (!media[i].device)
            return find_file(export, text_at_either(port, "src", "filepath"), media[i].kind, channel);
        channel_set_missing(channel, media[i].kind, media[i].device);
        return true;
    }
    g_autofree char *unknown = g_strdup_printf("of the unknown type '%s'", type);
    if (strcmp(type, "keyboard") == 0)
        channel_set(channel, &channel_keyboard, NULL);
    else
        channel_set_missing(channel, &channel_picture, unknown);
    return true;
}

static bool read_input(const Export *export, const json_t *port, Pass *pass) {
    const json_t *given = json_object_get(port, "channel");
    json_int_t number = json_is_integer(given) ? json_integer_value(given) : -1;
    if (number < 0 || number >= SHADERTOY_CHANNELS)
        return fail(STATUS_BAD_INPUT, "an input's channel is not 0 to 3");
    Channel *channel = &pass->channels[number];
    if (!read_source(export, port, channel)) return false;
    const json_t *sampler = json_object_get(port, "sampler");
    if (channel_holds_media(channel)) channel->sampler = channel_picture.sampler;
    channel_adjust(channel, json_text_at(sampler, "filter"));
    channel_adjust(channel, json_text_at(sampler, "wrap"));
    const json_t *flips = json_object_get(sampler, "vflip");
    if (json_is_false(flips) || strcmp(json_text_at(sampler, "vflip"), "false") == 0) channel->flips = false;
    if (json_is_true(flips) || strcmp(json_text_at(sampler, "vflip"), "true") == 0) channel->flips = true;
    return true;
}

static const json_t *first_of_type(const Export *export, const char *type) {
    for (size_t i = 0; i < json_array_size(export->passes); i++)
        if (strcmp(json_text_at(json_array_get(export->passes, i), "type"), type) == 0)
            return json_array_get(export->passes, i);
    return NULL;
}

static bool add_code(const Export *export, const json_t *description, const char *tab, Source *source) {
    g_autofree char *name = g_strdup_printf("%s[%s]", export->path, tab);
    if (!json_is_string(json_object_get(description, "code")))
        return fail(STATUS_BAD_INPUT, "%s: the pass has no code", name);
    return source_add_confined(source, name, json_text_at(description, "code"), export->path);
}

static bool read_pass(const Export *export, const json_t *description, const TargetLayout *target) {
    Pass *pass =
        target->kind == TARGET_SOUND ? graph_add_sound(export->graph) : graph_add_pass(export->graph, target);
    if (!pass) return failure_prefix("%s", export->path);
    for (int i = 0; i < SHADERTOY_CHANNELS; i++) channel_set(&pass->channels[i], &channel_black, NULL);
    const json_t *inputs = json_object_get(description, "inputs"), *common = first_of_type(export, "common");
    for (size_t i = 0; i < json_array_size(inputs); i++)
        if (!read_input(export, json_array_get(inputs, i), pass))
            return failure_prefix("%s: %s", export->path, target->name);
    if (common && !add_code(export, common, "Common", pass->source)) return false;
    if (!add_code(export, description, target->name, pass->source)) return false;
    return directives_read_more(pass->source, export->controls, export->seen_directives, NULL, NULL);
}

static bool read_passes(const Export *export) {
    const json_t *image = first_of_type(export, "image");
    if (!image)
        return fail(STATUS_BAD_INPUT, "%s: not a Shadertoy export: it has no Image pass", export->path);
    if (!read_pass(export, image, target_lettered('I'))) return false;
    for (size_t i = 0; i < json_array_size(export->passes); i++) {
        const json_t *pass = json_array_get(export->passes, i);
        if (strcmp(json_text_at(pass, "type"), "buffer") != 0) continue;
        const TargetLayout *buffer = buffer_of(json_array_get(json_object_get(pass, "outputs"), 0));
        if (!buffer || buffer->kind != TARGET_BUFFER)
            return fail(STATUS_BAD_INPUT, "%s: a buffer's id is not that of Buffer A to D", export->path);
        if (!read_pass(export, pass, buffer)) return false;
    }
    const json_t *cube = first_of_type(export, "cubemap"), *sound = first_of_type(export, "sound");
    return (!cube || read_pass(export, cube, target_lettered('X'))) &&
           (!sound || read_pass(export, sound, target_lettered('S')));
}

static const char *info_at(const json_t *shader, const char *key) {
    return json_text_at(json_object_get(shader, "info"), key);
}

// `shaders` is an array of them, or just one.
static const json_t *choose_shader(const json_t *shaders, const SceneRequest *request) {
    size_t count = json_is_array(shaders) ? json_array_size(shaders) : 1;
    if (count > 1 && !request->shader_id)
        notice("%s: drawing the first of %zu shaders; --shader ID picks another", request->name, count);
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (size_t i = 0; i < count; i++) {
        const json_t *shader = json_is_array(shaders) ? json_array_get(shaders, i) : shaders;
        if (!request->shader_id || strcmp(info_at(shader, "id"), request->shader_id) == 0) return shader;
        g_ptr_array_add(ids, (char *)info_at(shader, "id"));
    }
    if (!request->shader_id) return shaders;
    fail_unknown("shader", request->shader_id, ids);
    failure_prefix("%s", request->name);
    return NULL;
}

static char *summary_of(const json_t *shader) {
    const char *title = info_at(shader, "name"), *author = info_at(shader, "username");
    g_autofree char *summary = g_strconcat(title, *title && *author ? ", by " : "", author, NULL);
    return text_printable(summary);
}

bool shadertoy_export_parse(const char *text, const SceneRequest *request, PassGraph *graph,
                            Controls *controls) {
    const char *path = request->name;
    json_error_t error;
    g_autoptr(json_t) root = json_loads(text, JSON_ALLOW_NUL, &error);
    if (!root) return fail_at(path, MAX(error.line, 1), "not valid JSON: %s", error.text);
    if (json_object_get(root, "Error")) {
        g_autofree char *shown = g_strescape(json_text_at(root, "Error"), NULL);
        return fail(STATUS_BAD_INPUT, "%s: holds no shader, only Shadertoy's answer '%s'", path, shown);
    }
    const json_t *shader = json_object_get(root, "Shader");
    if (!shader) shader = json_object_get(root, "shaders");
    if (!shader) shader = root;
    if (!(shader = choose_shader(shader, request))) return false;
    controls->summary = summary_of(shader);

    g_autoptr(GHashTable) seen = directives_seen_new();
    return read_passes(&(Export){.path = path,
                                 .passes = json_object_get(shader, "renderpass"),
                                 .graph = graph,
                                 .controls = controls,
                                 .seen_directives = seen});
}

bool shadertoy_export_read(const SceneRequest *request, PassGraph *graph, Controls *controls) {
    g_autofree char *text = text_file_read(request->name, LARGEST_EXPORT_BYTES);
    return text && shadertoy_export_parse(text, request, graph, controls);
}
