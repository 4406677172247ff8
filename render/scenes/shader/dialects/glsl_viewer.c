// glslViewer, glslCanvas, LYGIA and The Book of Shaders. One file holds every pass, and a macro says which is running.
#include "scenes/shader/dialects/arranging.h"

#include "base/failure.h"

// In the order in which they are drawn.
static const struct {
    const char *sampler, *macro;
} families[] = {{"u_buffer", "BUFFER_"}, {"u_doubleBuffer", "DOUBLE_BUFFER_"}};

static bool has_match(const Source *source, const char *pattern) {
    return g_regex_match_simple(pattern, source->text->str, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

static bool has_scene(const Source *source) {
    return source_count(source, "sampler2D", "u_scene") && source_count(source, NULL, "POSTPROCESSING");
}

static bool recognises(const Source *source) {
    for (guint i = 0; i < source->files->len; i++)
        if (strstr(((const SourceFile *)source->files->pdata[i])->path, "lygia/") &&
            source_count(source, "void", "main"))
            return true;
    return source_count(source, "void", "main") &&
           has_match(
               source,
               "sampler2D\\s+u_((doubleB|b)uffer\\d|scene|pyramid\\d|flood\\d)|\\bu_tex\\d+Resolution\\s*[!=]=|"
               "^[ \\t]*+#[ \\t]*+(el)?if.*\\b(GLSLVIEWER|PLATFORM_LINUX|MODEL_VERTEX_\\w+)\\b");
}

// A comment after its declaration gives a buffer's size: "// 512x256", or "// 0.5" of the picture's.
static void read_size(const Source *source, const char *sampler, SizeRule *size) {
    g_autofree char *pattern =
        g_strdup_printf("sampler2D\\s+%s;[ \\t]*//+ (?:(\\d+)x(\\d+)|(\\d*\\.\\d+|\\d+))", sampler);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, source->text->str, 0, &match)) return;
    bool is_fixed = g_match_info_get_match_count(match) == 3;
    g_autofree char *width = g_match_info_expand_references(match, is_fixed ? "\\1" : "$WIDTH * \\3", NULL);
    g_autofree char *height = g_match_info_expand_references(match, is_fixed ? "\\2" : "$HEIGHT * \\3", NULL);
    size->width = g_intern_string(width);
    size->height = g_intern_string(height);
}

// `macro` is NULL for the scene, which is what the file draws when it is told nothing.
static bool add_buffer(const Arrangement *file, const char *sampler, const char *macro) {
    TargetLayout layout = arrange_layout(file, sampler, macro ? TEXELS_RGBA32F : TEXELS_RGBA8);
    if (macro) read_size(file->graph->image->source, sampler, &layout.size);
    Pass *pass = arrange_buffer(file, &layout);
    if (pass && macro) g_string_append_printf(pass->prelude, "#define %s 1\n", macro);
    return pass != NULL;
}

static bool add_buffers(const Arrangement *file) {
    const Source *source = file->graph->image->source;
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++)
        for (int number = 0; number <= MOST_OWN_BUFFERS; number++) {
            g_autofree char *sampler = g_strdup_printf("%s%d", families[i].sampler, number);
            g_autofree char *macro = g_strdup_printf("%s%d", families[i].macro, number);
            bool has_pass = strstr(source->text->str, macro) && source_count(source, NULL, macro) &&
                            source_count(source, NULL, sampler);
            if (has_pass && !add_buffer(file, sampler, macro)) return false;
        }
    if (!has_scene(source)) return true;
    if (!add_buffer(file, "u_scene", NULL)) return false;
    g_string_append(file->graph->image->prelude, "#define POSTPROCESSING 1\n");
    return true;
}

static bool arrange(const Arrangement *file) {
    const PassGraph *graph = file->graph;
    const Source *source = graph->image->source;
    if (source_count(source, "vec3", "v_normal") && source_count(source, NULL, "v_normal") > 1)
        return fail(STATUS_BAD_INPUT,
                    "%s: it shades a mesh, whose v_normal it reads, and meshes are not drawn", file->path);
    if (!add_buffers(file)) return false;
    for (guint i = 0; i < graph->targets->len; i++) {
        Target *buffer = graph->targets->pdata[i];
        for (guint j = 0; !buffer->layout.letter && j < graph->passes->len; j++)
            if (!arrange_reading(graph->passes->pdata[j], buffer->layout.name, buffer, sampler_repeating))
                return false;
    }
    return true;
}

static void cast(const Pass *pass, ChannelRole *role) {
    const char *name = role->name;
    if (g_str_has_prefix(name, "u_")) role->sound_form = SOUND_COLOURS;
    g_autofree char *size_is_tested = g_strdup_printf("\\b%sResolution\\s*[!=]=", name);
    role->is_optional = has_match(pass->source, size_is_tested) || strcmp(name, "u_cubeMap") == 0;
    role->sampler = &sampler_repeating;
    if (g_regex_match_simple("^u_(scene[A-Z]|light.*ShadowMap)", name, 0, 0))
        role->lack = "it comes from a mesh, and meshes are not drawn";
    if (g_regex_match_simple("^u_(pyramid|flood)", name, 0, 0))
        role->lack = "glslViewer's pyramids and floods are not drawn";
}

#define OF_SAMPLER(text, what)                                                                               \
    { .name = (text), .feed = FEED_CHANNEL_##what, .needs_main = true, .settable = true }
#define DEFAULT(text, about, ...)                                                                            \
    {                                                                                                        \
        .name = (text), .feed = FEED_DEFAULT, .needs_main = true, .help = (about), .initial = {              \
            __VA_ARGS__                                                                                      \
        }                                                                                                    \
    }

// On Shadertoy, a u_time is a uniform like any other. With no mesh, glslViewer leaves its camera at the origin, where a ray
// marcher sees nothing, so ours starts where LYGIA's examples put it.
static const FedName names[] = {
    {.name = "u_resolution", .feed = FEED_SIZE, .needs_main = true},
    {.name = "u_time", .feed = FEED_TIME, .needs_main = true},
    {.name = "u_delta", .feed = FEED_FRAME_SECONDS, .needs_main = true},
    {.name = "u_frame", .feed = FEED_FRAME, .needs_main = true},
    {.name = "u_tex#Resolution", .feed = FEED_CHANNEL_SIZE, .needs_main = true},
    {.name = "u_tex#", .feed = FEED_CHANNEL},
    {.name = "u_mouse", .feed = FEED_POINTER, .help = POINTER_HELP},
    {.name = "u_date", .feed = FEED_DATE, .help = DATE_HELP, FIRST_DAY},
    OF_SAMPLER("*Resolution", SIZE),
    OF_SAMPLER("*Time", TIME),
    OF_SAMPLER("*Duration", SECONDS),
    OF_SAMPLER("*Fps", RATE),
    OF_SAMPLER("*CurrentFrame", FRAME),
    OF_SAMPLER("*TotalFrames", FRAMES),
    DEFAULT("u_camera", "The camera's position", 29.5393, 26.2406, 42.1865),
    DEFAULT("u_cameraTarget", "What the camera looks at", 0),
    DEFAULT("u_cameraDistance", NULL, 57.8),
    DEFAULT("u_cameraNearClip", NULL, 0.01),
    DEFAULT("u_cameraFarClip", NULL, 1000),
    DEFAULT("u_cameraExposure", NULL, 2.60417e-5),
    DEFAULT("u_iblLuminance", NULL, 0.78125),
    DEFAULT("u_light", "The light's position", 0, 1000, 1000),
    DEFAULT("u_lightColor", "The light's colour", 1, 1, 1),
    DEFAULT("u_lightIntensity", NULL, 1),
    DEFAULT("u_lightFalloff", NULL, 0),
    DEFAULT("u_pixelDensity", NULL, 1),
    DEFAULT("u_view2d", NULL, 1, 0, 0, 0, 1, 0, 0, 0, 1),
    {.name = "u_modelMatrix", .needs_main = true, IDENTITY_MAT4},
    {.name = "u_viewMatrix", .needs_main = true, IDENTITY_MAT4},
    {.name = "u_projectionMatrix", .needs_main = true, IDENTITY_MAT4},
    {.name = "u_modelViewProjectionMatrix", .needs_main = true, IDENTITY_MAT4},
    {0},
};

const Dialect dialect_glsl_viewer = {
    .recognises = recognises,
    .arrange = arrange,
    .cast = cast,
    .prelude = "dialects/glsl_viewer.glsl",
    .names = names,
    .lies_over_black = true,
    .inputs =
        (const FedInput[]){{"v_position", "vec4(2.0 * samplePosition.xy / pictureSize - 1.0, 0, 1)"}, {0}},
};
