#include "base/directives.h"

#include "base/failure.h"
#include "base/words.h"

#include <string.h>

static const char SPACE[] = " \t";

static const char *after_space(const char *text) { return text + strspn(text, SPACE); }

// Copies the text up to any of `ends`, and moves *text past it and the space that follows.
static char *take_until(const char **text, const char *ends) {
    size_t length = strcspn(*text, ends);
    char *word = g_strndup(*text, length);
    *text = after_space(*text + length);
    return g_strstrip(word);
}

static bool take_mark(const char **text, char mark) {
    if (**text != mark) return false;
    *text = after_space(*text + 1);
    return true;
}

// A vector's components may have space after their commas.
static char *take_value(const char **text) {
    GString *value = g_string_new(NULL);
    do {
        g_autofree char *part = take_until(text, " \t[");
        g_string_append(value, part);
    } while (g_str_has_suffix(value->str, ",") && **text && **text != '[');
    return g_string_free(value, false);
}

static bool read_range(Parameter *parameter, const char **text) {
    g_autofree char *min = take_until(text, ",]");
    bool has_comma = take_mark(text, ',');
    g_autofree char *max = take_until(text, "]");
    if (!has_comma || !take_mark(text, ']')) return fail(STATUS_BAD_INPUT, "a range is written [MIN, MAX]");
    return parse_number(min, parameter->min, parameter->max, &parameter->min) &&
           parse_number(max, parameter->min, parameter->max, &parameter->max);
}

static bool read_parameter(Controls *controls, const char *text, Binding binding) {
    g_autofree char *type = take_until(&text, SPACE), *name = take_until(&text, " \t=");
    take_mark(&text, '=');
    Parameter *parameter = controls_add_parameter(controls, type, name, binding);
    if (!parameter) return false;
    g_autofree char *initial = take_value(&text);
    if ((take_mark(&text, '[') && !read_range(parameter, &text)) ||
        !parameter_parse(parameter, initial, parameter->initial))
        return failure_prefix("%s", name);
    memcpy(parameter->value, parameter->initial, sizeof parameter->value);
    parameter->help = g_strdup(text);
    return true;
}

static bool is_setting(const char *text) { return text[strcspn(text, " \t=")] == '='; }

static bool read_preset(Controls *controls, const char *text) {
    g_autofree char *name = take_until(&text, SPACE);
    if (!controls_name_is_free(controls->presets, name)) return false;
    GPtrArray *settings = g_ptr_array_new();
    while (is_setting(text)) g_ptr_array_add(settings, take_until(&text, SPACE));
    g_ptr_array_add(settings, NULL);

    Preset *preset = g_new(Preset, 1);
    *preset = (Preset){g_steal_pointer(&name), g_strdup(text), (char **)g_ptr_array_free(settings, false)};
    g_ptr_array_add(controls->presets, preset);
    return true;
}

// "view matrix" has the form of a directive and may be prose all the same, so it is never an error.
static bool read_view(Controls *controls, const char *text) {
    g_autofree char *name = take_until(&text, SPACE);
    if (!controls_name_is_free(controls->views, name)) {
        g_free(failure_take().message);
        return true;
    }
    View *view = g_new(View, 1);
    *view = (View){g_steal_pointer(&name), g_strdup(text)};
    g_ptr_array_add(controls->views, view);
    return true;
}

static bool read_duration(Controls *controls, const char *text) {
    return time_parse(text, rational(30, 1), &controls->duration) &&
           ((controls->duration.numerator > 0 && !strpbrk(text, "fF")) ||
            fail(STATUS_BAD_INPUT, "a duration is more than 0, in seconds or beats"));
}

static bool read_summary(Controls *controls, const char *text) {
    g_free(controls->summary);
    controls->summary = g_strdup(text);
    return true;
}

// "TYPE NAME =" or "TYPE NAME 1", and not a line of GLSL that was commented out.
static bool looks_like_parameter(const char *text) {
    g_free(take_until(&text, " \t="));
    g_autofree char *name = take_until(&text, " \t=");
    if (!*name || !(take_mark(&text, '=') || g_ascii_isdigit(*text))) return false;
    const char *semicolon = strchr(text, ';');
    return !semicolon || (*after_space(semicolon + 1) != '\0' && *after_space(semicolon + 1) != '/');
}

static bool looks_like_preset(const char *text) {
    g_free(take_until(&text, SPACE));
    return *text != '=' && is_setting(text);
}

static bool looks_like_time(const char *text) { return g_ascii_isdigit(text[strspn(text, "-.")]); }

static bool read_directive(Controls *controls, const char *text, GHashTable *seen, Origin origin,
                           OtherDirective other, void *context) {
    bool repeated = !g_hash_table_add(seen, g_strdup(text));
    g_autofree char *word = take_until(&text, SPACE), *keyword = g_ascii_strdown(word, -1);
    if (strcmp(keyword, "param") == 0 && looks_like_parameter(text))
        return repeated || read_parameter(controls, text, BINDING_UNIFORM);
    if (strcmp(keyword, "const") == 0 && looks_like_parameter(text))
        return repeated || read_parameter(controls, text, BINDING_CONSTANT);
    if (strcmp(keyword, "preset") == 0 && looks_like_preset(text))
        return repeated || read_preset(controls, text);
    if (strcmp(keyword, "duration") == 0 && looks_like_time(text)) return read_duration(controls, text);
    if (strcmp(keyword, "view") == 0) return read_view(controls, text);
    if (strcmp(keyword, "summary") == 0) return read_summary(controls, text);
    return !other || other(keyword, text, origin, context);
}

bool directives_read_more(const Source *source, Controls *controls, GHashTable *seen, OtherDirective other,
                          void *context) {
    const char *rest = source->text->str;
    bool in_comment = false;
    for (int number = 1; *rest; number++) {
        const char *end = strchr(rest, '\n');
        g_autofree char *line = g_strstrip(g_strndup(rest, end - rest));
        rest = end + 1;
        bool is_directive = !in_comment && g_str_has_prefix(line, "//!");
        in_comment = ends_in_comment(line, in_comment);
        if (!is_directive) continue;
        char *remark = strstr(line, " // ");
        if (remark) *remark = '\0';
        Origin origin = source_origin(source, number);
        if (!read_directive(controls, after_space(g_strchomp(line) + 3), seen, origin, other, context))
            return failure_locate(origin.file, origin.line);
    }
    return true;
}

GHashTable *directives_seen_new(void) { return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL); }

bool directives_read(const Source *source, Controls *controls, OtherDirective other, void *context) {
    g_autoptr(GHashTable) seen = directives_seen_new();
    return directives_read_more(source, controls, seen, other, context);
}
