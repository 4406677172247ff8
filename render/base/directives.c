#include "base/directives.h"

#include "base/failure.h"
#include "base/words.h"

#include <string.h>

#define TYPE "(float|u?int|bool|[iub]?vec[234]|mat[234])"
#define NAME "[\\w-]++"
#define NOT_GLSL "(?![^[]*;( */.*)?$)" // a constant that was commented out ends in ';' and has no range

#define NOT_ARITHMETIC "(?![^-+*(;]*+[-+*(][^;]*+;)" // as in a commented-out "duration = 2. * beat;"
#define TYPED_NAME TYPE " +" NAME
#define ASSIGNMENT "( *+[=:] *+| ++)" PATTERN_VALUE

// What a parameter looks like when it is right, and with each of the usual slips.
#define WHOLE_PARAMETER TYPED_NAME ASSIGNMENT
#define WITH_ANY_TYPE "[^ =]++ +[^ =]++ *(=| " PATTERN_NUMBER ")"
#define WITH_QUALIFIER "\\w+ +" WHOLE_PARAMETER
#define WITH_SPACE_IN_NAME TYPED_NAME "( +" NAME ")++" ASSIGNMENT "[^[]*+\\["
#define WITHOUT_DEFAULT TYPED_NAME " *($|[[;])"
#define WITHOUT_TYPE NAME " *= *" PATTERN_VALUE "|" NAME ASSIGNMENT "[^ ]*+ *($|\\[)"
#define ANY_PARAMETER                                                                                        \
    "(" WHOLE_PARAMETER "|" WITH_ANY_TYPE "|" WITH_QUALIFIER "|" WITH_SPACE_IN_NAME "|" WITHOUT_DEFAULT      \
    "|" WITHOUT_TYPE ")"

#define NAME_OR_KEY NAME "(@[^ =]++)?"
#define SETTING "([^ =]++=|" NAME_OR_KEY " *= *" PATTERN_VALUE "|--" NAME " +\\d)"

enum { MOST_SETTINGS = 2 * MOST_CONTROLS };

static const char *after_space(const char *text) { return text + strspn(text, " "); }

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

// Takes numbers with commas between them, which may be written as in GLSL: vec2(1.0f, 2.0f).
static char *take_value(const char **text) {
    bool in_brackets = directive_text_matches(*text, "(" TYPE " *)?\\([^()]*\\)");
    if (in_brackets) *text = after_space(strchr(*text, '(') + 1);
    GString *value = g_string_new(NULL);
    bool more = true;
    for (int count = 0; more && count <= MOST_COMPONENTS; count++) {
        g_autofree char *number = take_until(text, in_brackets ? ",)" : " ,;[");
        size_t length = strlen(number);
        bool has_suffix =
            length > 1 && strchr("fFuU", number[length - 1]) && !g_ascii_isalpha(number[length - 2]);
        g_string_append_len(value, number, (gssize)(length - has_suffix));
        more = take_mark(text, ',') && (in_brackets || directive_text_matches(*text, PATTERN_VALUE));
        if (more) g_string_append_c(value, ',');
    }
    if (in_brackets) take_mark(text, ')');
    take_mark(text, ';');
    return g_string_free(value, false);
}

// Otherwise "1 / 3" and "1 0.5 0" would be read as 1, with the rest as its help.
static bool check_value_ended(const Parameter *parameter, const char *value, const char *rest) {
    if (directive_text_matches(rest, "[*/] *[\\w.(]|[-+] +[\\d.]+ *($|[[;])"))
        return fail(STATUS_BAD_INPUT, "a default is a plain number, with no arithmetic");
    if (parameter->components > 1 && !strchr(value, ',') &&
        directive_text_matches(
            rest, "([-+]?[\\d.]++f?[ ,]*+)+($|[[;])|([-+]?[\\d.]++f?[ ,]++){2}|[-+]?\\d*\\.\\d+ "))
        return fail(STATUS_BAD_INPUT, "put commas between the numbers of a %s", parameter->type);
    return true;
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
    g_autofree char *type = take_until(&text, " =:"), *name = take_until(&text, " =:;[");
    bool has_sign = take_mark(&text, '=') || take_mark(&text, ':');
    if (!*name || directive_text_matches(name, PATTERN_NUMBER) ||
        !(has_sign || directive_text_matches(text, PATTERN_VALUE)))
        return fail(STATUS_BAD_INPUT, "a parameter is written TYPE NAME = DEFAULT [MIN, MAX] HELP");
    Parameter *parameter = controls_add_parameter(controls, type, name, binding);
    if (!parameter) return false;
    g_autofree char *initial = take_value(&text);
    if (!check_value_ended(parameter, initial, text) ||
        (take_mark(&text, '[') && !read_range(parameter, &text)) ||
        !parameter_parse(parameter, initial, parameter->initial))
        return failure_prefix("%s", name);
    take_mark(&text, ';');
    parameter->help = g_strdup(text);
    return true;
}

static bool read_uniform(const char *text, Origin origin G_GNUC_UNUSED, void *controls) {
    return read_parameter(controls, text, BINDING_UNIFORM);
}

static bool read_constant(const char *text, Origin origin G_GNUC_UNUSED, void *controls) {
    return read_parameter(controls, text, BINDING_CONSTANT);
}

// A key with no name is for the same parameter as the setting `before` it.
static char *take_setting(const char **text, const char *before) {
    g_autofree char *implied = g_strndup(before, **text == '@' ? strcspn(before, "@=") : 0);
    g_autofree char *name = take_until(text, " =");
    take_mark(text, '=');
    g_autofree char *value = take_value(text);
    g_autofree char *manner = **text == ':' && strchr(name, '@') ? take_until(text, " ") : g_strdup("");
    return g_strconcat(implied, name, "=", value, manner, NULL);
}

static Preset *add_preset(Controls *controls, const char *name) {
    if (!controls_name_is_free(controls->presets, name)) return NULL;
    Preset *preset = g_new(Preset, 1);
    *preset = (Preset){.name = g_strdup(name), .settings = g_new0(char *, 1)};
    g_ptr_array_add(controls->presets, preset);
    return preset;
}

static bool read_preset(const char *text, Origin origin G_GNUC_UNUSED, void *context) {
    Controls *controls = context;
    g_autofree char *name = take_until(&text, " :=+");
    bool continues = take_mark(&text, '+');
    if (!take_mark(&text, ':')) take_mark(&text, '=');
    if (!directive_text_matches(text, SETTING))
        return fail(STATUS_BAD_INPUT, "a preset is written NAME SETTING=VALUE... HELP");
    Preset *preset = continues ? (Preset *)controls_require(controls->presets, "preset", name)
                               : add_preset(controls, name);
    if (!preset) return false;

    guint count = g_strv_length(preset->settings);
    for (; count < MOST_SETTINGS && directive_text_matches(text, SETTING); count++) {
        preset->settings = g_renew(char *, preset->settings, count + 2);
        preset->settings[count] = take_setting(&text, count > 0 ? preset->settings[count - 1] : "");
        preset->settings[count + 1] = NULL;
    }
    if (!preset->help) preset->help = g_strdup(text);
    return !directive_text_matches(text, SETTING) ||
           fail(STATUS_BAD_INPUT, "the preset has too many settings");
}

// "view matrix" has the form of a directive and may be prose all the same, so it is never an error.
static bool read_view(const char *text, Origin origin G_GNUC_UNUSED, void *context) {
    g_autofree char *name = take_until(&text, " ");
    controls_add_view(context, name, text);
    return true;
}

static bool read_duration(const char *text, Origin origin G_GNUC_UNUSED, void *context) {
    Controls *controls = context;
    g_autofree char *time = take_until(&text, ";");
    if (!time_parse(time, rational(30, 1), &controls->duration)) return false;
    controls->duration_source = DURATION_STATED;
    return (controls->duration.numerator > 0 && !strpbrk(time, "fF")) ||
           fail(STATUS_BAD_INPUT, "a duration is more than 0, in seconds or beats");
}

static bool read_summary(const char *text, Origin origin G_GNUC_UNUSED, void *context) {
    Controls *controls = context;
    g_free(controls->summary);
    controls->summary = g_strdup(text);
    return true;
}

static const Directive control_directives[] = {
    {.keyword = "param", .attempt = ANY_PARAMETER, .certain = WHOLE_PARAMETER, .read = read_uniform},
    {.keyword = "const",
     .attempt = NOT_GLSL ANY_PARAMETER,
     .certain = NOT_GLSL WHOLE_PARAMETER,
     .read = read_constant},
    {.keyword = "preset",
     .attempt = "([^ =]++[ =]+)?" SETTING,
     .certain = NAME " +(\\+= *)?" NAME_OR_KEY "=" PATTERN_VALUE,
     .read = read_preset},
    {.keyword = "duration",
     .attempt = PATTERN_NUMBER NOT_ARITHMETIC,
     .certain = PATTERN_NUMBER "[\\d.:/]*[sb]?;?$",
     .read = read_duration},
    {.keyword = "view", .attempt = NAME, .read = read_view},
    {.keyword = "summary", .attempt = ".", .read = read_summary},
    {0},
};

// A declaration may be repeated, as when two passes include one file. `seen` is NULL where that is a mistake.
static bool read_line(const char *line, Origin origin, const Directive *directives, void *context,
                      GHashTable *seen) {
    DirectiveLine found;
    if (!directive_line_match(line, directives, &found)) return false;
    if (!found.directive) return true;
    g_autofree char *text = found.text;
    bool replaces_earlier = found.directive->read == read_duration || found.directive->read == read_summary;
    if (seen && !replaces_earlier &&
        !g_hash_table_add(seen, g_strconcat(found.directive->keyword, " ", text, NULL)))
        return true;
    return found.directive->read(text, origin, context);
}

bool directives_read_more(const Source *source, Controls *controls, GHashTable *seen, const Directive *others,
                          void *context) {
    const char *rest = source->text->str;
    bool in_comment = false;
    for (int number = 1; *rest; number++) {
        const char *end = strchr(rest, '\n');
        g_autofree char *line = g_strndup(rest, end - rest);
        rest = end + 1;
        bool started_in_comment = in_comment;
        in_comment = ends_in_comment(line, in_comment);
        if (started_in_comment || !strstr(line, "//!")) continue;
        Origin origin = source_origin(source, number);
        if (!read_line(line, origin, control_directives, controls, seen) ||
            (others && !read_line(line, origin, others, context, NULL)))
            return failure_locate(origin.file, origin.line);
    }
    return true;
}

GHashTable *directives_seen_new(void) { return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL); }

bool directives_read(const Source *source, Controls *controls, const Directive *others, void *context) {
    g_autoptr(GHashTable) seen = directives_seen_new();
    return directives_read_more(source, controls, seen, others, context);
}
