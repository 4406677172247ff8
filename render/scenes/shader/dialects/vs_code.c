// The Shader Toy extension for VS Code: Shadertoy's GLSL, with directives for its channels and uniforms.
//
//     #iChannel0 "file://trail.glsl"
//     #iChannel0::WrapMode "Clamp"
//     #iUniform float speed = 1.0 in { 0.0, 5.0 }
#include "scenes/shader/dialects/arranging.h"

#include "base/directives.h"
#include "base/failure.h"
#include "base/text_file.h"
#include "scenes/shader/channels/files.h"
#include "scenes/shader/channels/kinds.h"

static const char DIRECTIVES[] =
    " iChannel0 iChannel1 iChannel2 iChannel3 iChannel4 iChannel5 iChannel6 iChannel7 iChannel8"
    " iChannel9 iUniform iKeyboard iFirstPersonControls StrictCompatibility ";

// The Origin of each line that has one of those directives.
static GPtrArray *list_lines(const Source *source) {
    GPtrArray *lines = g_ptr_array_new();
    for (guint i = 0; i < source->files->len; i++) {
        const SourceFile *file = source->files->pdata[i];
        for (const Token *token = tokens_first(file->tokens); token->kind != TOKEN_END; token++)
            if (token_starts_directive(token) && word_among(token[1].text, DIRECTIVES))
                g_ptr_array_add(lines, (Origin *)token->origin);
    }
    return lines;
}

static bool recognises(const Source *source) {
    g_autoptr(GPtrArray) lines = list_lines(source);
    return lines->len > 0;
}

enum { MOST_GROUPS = 8 };

// What a pattern's groups matched, counting from 1. Those that took no part are "".
typedef struct {
    char *group[MOST_GROUPS];
} Parts;

static void parts_clear(Parts *parts) {
    for (int i = 0; i < MOST_GROUPS; i++) g_free(parts->group[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parts, parts_clear)

// If the pattern does not match, group 0 is "" too.
static Parts match_line(const Origin *line, const char *pattern) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(regex, line->text, 0, &match);
    Parts parts;
    for (int i = 0; i < MOST_GROUPS; i++)
        parts.group[i] =
            i < g_match_info_get_match_count(match) ? g_match_info_fetch(match, i) : g_strdup("");
    return parts;
}

typedef struct {
    const Arrangement *file;
    GHashTable *seen;    // for directives_read_more()
    GHashTable *buffers; // the Target of each shader file, by its resolved path
} Reader;

// Uniforms.

// It is read as the `//! param` that says the same.
static bool read_uniform(const Reader *reader, const Origin *line) {
    g_auto(Parts) parts = match_line(
        line, "iUniform\\s+(\\w+)\\s+(\\w+)(?:\\s*=\\s*(?:\\w*\\s*\\(([^()]*)\\)|([-+.\\w]+)))?"
              "(?:\\s*in\\s*\\{([^{},]+),([^{},]+)\\})?(?:\\s*step\\s*[^\\s/]+)?[\\s;]*(/[/*].*)?$");
    if (!*parts.group[0])
        return fail(STATUS_BAD_INPUT, "a uniform is written #iUniform TYPE NAME = DEFAULT in { MIN, MAX }");
    const char *type = strcmp(parts.group[1], "color3") == 0 ? "vec3" : parts.group[1];
    const char *initial = *parts.group[3]   ? parts.group[3]
                          : *parts.group[4] ? parts.group[4]
                          : *parts.group[5] ? parts.group[5]
                                            : "0";
    g_autofree char *range =
        *parts.group[5] ? g_strdup_printf("[%s,%s]", parts.group[5], parts.group[6]) : g_strdup("");
    g_autofree char *text =
        g_strdup_printf("//! param %s %s = (%s) %s", type, parts.group[2], initial, range);
    g_autoptr(Source) directive = source_new();
    source_add_line(directive, text, *line);
    return directives_read_more(directive, reader->file->controls, reader->seen, NULL, NULL);
}

// Channels.

static bool read_pass(const Reader *reader, Pass *pass, const char *path);

// A buffer is drawn after those that it reads, so its pass moves behind theirs.
static Target *add_buffer(const Reader *reader, const char *path) {
    g_autofree char *resolved = path_real(path);
    Target *known = resolved ? g_hash_table_lookup(reader->buffers, resolved) : NULL;
    if (known) return known;
    PassGraph *graph = reader->file->graph;
    if (graph->passes->len > MOST_OWN_BUFFERS) {
        fail(STATUS_BAD_INPUT, "there are over %d buffers", MOST_OWN_BUFFERS);
        return NULL;
    }
    g_autofree char *name = g_path_get_basename(path);
    TargetLayout layout = arrange_layout(reader->file, name, TEXELS_RGBA32F);
    if (graph_target(graph, &layout)->in_use) layout = arrange_layout(reader->file, path, TEXELS_RGBA32F);
    Pass *pass = graph_add_pass(graph, &layout);
    pass->dialect = &dialect_vs_code;
    if (resolved) g_hash_table_insert(reader->buffers, g_steal_pointer(&resolved), pass->target);
    if (!source_add_file(pass->source, path) ||
        !directives_read_more(pass->source, reader->file->controls, reader->seen, NULL, NULL) ||
        !read_pass(reader, pass, path))
        return NULL;
    graph_draw_last(graph, pass);
    return pass->target;
}

static bool connect(const Reader *reader, Channel *channel, const char *address, const char *own_path,
                    const Origin *line) {
    channel->role.sampler = &sampler_repeating;
    const char *name = g_str_has_prefix(address, "file://") ? address + strlen("file://") : address;
    g_autofree char *path = strcmp(name, "self") == 0 ? g_strdup(own_path) : path_beside(line->file, name);
    bool is_remote = strstr(name, "://") != NULL;
    if (is_remote || (strcmp(name, "self") != 0 && !g_regex_match_simple("\\.(glsl|frag|fs|fsh)$", name,
                                                                         G_REGEX_CASELESS | G_REGEX_RAW, 0)))
        return channel_find_file(channel, &reader->file->graph->media, is_remote ? NULL : path,
                                 is_remote ? name : path, strstr(name, "{}") ? &channel_cube : NULL);
    Target *buffer = add_buffer(reader, path);
    if (!buffer) return false;
    channel_set_buffer(channel, buffer);
    channel->sampler = sampler_repeating;
    return true;
}

// We have one filter for both directions. A cube map is known by the {} in its name.
static bool adjust(Channel *channel, const char *setting, const char *value) {
    if (strcmp(setting, "Type") == 0) return true;
    bool has_mipmaps = channel->chosen.filter && channel->sampler.filter == FILTER_MIPMAP;
    if (strcmp(setting, "MagFilter") == 0 && has_mipmaps) return true;
    if (word_among(setting, " MinFilter MagFilter WrapMode ") &&
        channel_adjust(channel, strstr(value, "MipMap") ? "mipmap" : value))
        return true;
    g_autofree char *shown = text_printable(value);
    return fail(STATUS_BAD_INPUT,
                "%s \"%s\" cannot be drawn; there are Nearest, Linear, the MipMap filters, Clamp and Repeat",
                setting, shown);
}

// Settings may come before their channel's source, so they are read in a second round.
static bool read_line(const Reader *reader, Pass *pass, const char *path, const Origin *line,
                      bool reads_settings) {
    g_auto(Parts) keyword = match_line(line, "#\\s*(iUniform|iKeyboard|iChannel)");
    if (!*keyword.group[0]) return true;
    if (strcmp(keyword.group[1], "iUniform") == 0) return reads_settings || read_uniform(reader, line);
    if (strcmp(keyword.group[1], "iKeyboard") == 0) {
        g_string_assign(pass->prelude, "#include \"dialects/keyboard.glsl\"\n");
        return true;
    }
    g_auto(Parts) parts = match_line(line, "iChannel(\\d)\\s*(?:::\\s*(\\w+))?\\s*([\"'])(.+?)\\3");
    if (!*parts.group[0]) return fail(STATUS_BAD_INPUT, "a channel is written #iChannel0 \"file://FILE\"");
    Channel *channel = &pass->channels[*parts.group[1] - '0'];
    if (*parts.group[2]) return !reads_settings || adjust(channel, parts.group[2], parts.group[4]);
    return reads_settings || connect(reader, channel, parts.group[4], path, line);
}

static bool read_pass(const Reader *reader, Pass *pass, const char *path) {
    g_autoptr(GPtrArray) lines = list_lines(pass->source);
    for (int round = 0; round < 2; round++)
        for (guint i = 0; i < lines->len; i++) {
            const Origin *line = lines->pdata[i];
            if (!read_line(reader, pass, path, line, round == 1))
                return failure_locate(line->file, line->line);
        }
    return true;
}

// If any pass reads the Image's own file, that has become a buffer, and the Image only shows it.
static bool arrange(const Arrangement *file) {
    g_autoptr(GHashTable) buffers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) seen = directives_seen_new();
    g_autoptr(Controls) read_already = controls_new();
    PassGraph *graph = file->graph;
    if (!directives_read_more(graph->image->source, read_already, seen, NULL, NULL) ||
        !read_pass(&(Reader){file, seen, buffers}, graph->image, file->path))
        return false;
    g_autofree char *resolved = path_real(file->path);
    Target *itself = resolved ? g_hash_table_lookup(buffers, resolved) : NULL;
    if (itself) graph_draw_last(graph, graph_pass_drawing(graph, itself));
    return !itself || arrange_showing(file, itself);
}

static const FedName names[] = {
    {.name = "iViewMatrix", .exclusive = true, .prelude_type = "mat4", IDENTITY_MAT4},
    {0},
};

const Dialect dialect_vs_code = {
    .recognises = recognises,
    .arrange = arrange,
    .prelude = "dialects/vs_code.glsl",
    .directives = DIRECTIVES,
    .names = names,
};
