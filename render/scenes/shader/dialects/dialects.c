#include "scenes/shader/dialects/dialects.h"

#include "base/failure.h"

const Dialect *const dialects[] = {&dialect_shadertoy,
                                   &dialect_isf,
                                   &dialect_vs_code,
                                   &dialect_glsl_viewer,
                                   &dialect_bonzomatic,
                                   &dialect_processing,
                                   &dialect_p5_filter,
                                   &dialect_p5,
                                   &dialect_sandbox,
                                   &dialect_plain,
                                   NULL};

const Dialect *dialect_of_file(const char *path) {
    const Dialect *const *dialect = dialects;
    while (*dialect && !((*dialect)->owns_file && (*dialect)->owns_file(path))) dialect++;
    return *dialect;
}

static const Dialect *dialect_of_source(const Source *source) {
    const Dialect *const *dialect = dialects;
    while (*dialect && !((*dialect)->recognises && (*dialect)->recognises(source))) dialect++;
    return *dialect;
}

// NULL for what may be a fragment shader.
static const char *other_kind(const Source *source) {
    bool has_main = source_count(source, "void", "main"),
         has_colour = source_count(source, NULL, "gl_FragColor");
    if (has_colour || source_count(source, NULL, "mainImage") || source_count(source, NULL, "gl_FragCoord"))
        return NULL;
    if (!has_main && source_count(source, "vec4", "transition"))
        return "a GL Transitions transition, which has no main(); its ISF version can be drawn";
    if (source_count(source, NULL, "gl_GlobalInvocationID"))
        return "a compute shader; name a fragment shader";
    bool has_both_stages = source_count(source, "void", "main") > 1;
    return source_count(source, NULL, "gl_Position") && !has_both_stages
               ? "a vertex shader; name a fragment shader"
               : NULL;
}

bool dialect_arrange(const Arrangement *file) {
    const PassGraph *graph = file->graph;
    const char *kind = other_kind(graph->image->source);
    if (kind) return fail(STATUS_BAD_INPUT, "%s: this is %s", file->path, kind);
    for (guint i = 0; i < graph->passes->len; i++) {
        Pass *pass = graph->passes->pdata[i];
        pass->dialect = dialect_of_source(pass->source);
    }
    const Dialect *dialect = graph->image->dialect;
    return !dialect || !dialect->arrange || dialect->arrange(file);
}

// Whether the first `length` letters of `text` stand for a channel as the pattern's `mark` asks.
static bool find_channel(const Pass *pass, char mark, const char *text, size_t length, int *number) {
    g_autofree char *part = g_strndup(text, length);
    return mark == '#' ? channel_parse_number(part, number) : (*number = pass_channel_named(pass, part)) >= 0;
}

static bool matches(const Pass *pass, const char *name, const char *pattern, int *channel) {
    size_t before = strcspn(pattern, "#*"), length = strlen(name);
    if (!pattern[before]) return strcmp(name, pattern) == 0;
    size_t fixed = strlen(pattern) - 1;
    return length > fixed && strncmp(name, pattern, before) == 0 &&
           g_str_has_suffix(name, pattern + before + 1) &&
           find_channel(pass, pattern[before], name + before, length - fixed, channel);
}

NameMeaning dialect_look_up(const Pass *pass, const char *name) {
    for (const Dialect *const *owner = dialects; *owner; owner++)
        for (const FedName *fed = (*owner)->names; fed->name; fed++) {
            if ((fed->exclusive && *owner != pass->dialect) ||
                (fed->needs_main && !pass->translation->has_main))
                continue;
            int channel = fed->sampler ? MAX(pass_channel_named(pass, fed->sampler), 0) : 0;
            if (matches(pass, name, fed->name, &channel))
                return (NameMeaning){.fed = fed, .channel = channel};
        }
    return (NameMeaning){0};
}
