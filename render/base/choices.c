#include "base/choices.h"

#include "base/failure.h"

#include <string.h>

enum { USUAL_RATE = 30 };

// Settings of one rank, the presets' or the user's, must agree with each other.
typedef struct {
    Choices *choices;
    Rational rate;
    bool of_presets;
    GHashTable *texts; // from each name that this rank has set to its value's text, or to NULL if it has keys
} Rank;

static void setting_free(void *item) {
    Setting *setting = item;
    if (setting->keys) g_array_unref(setting->keys);
    g_free(setting);
}

// `text` is NULL for a key.
static bool note_text(const Rank *rank, const char *name, const char *text) {
    char *earlier;
    if (!g_hash_table_lookup_extended(rank->texts, name, NULL, (void **)&earlier))
        return g_hash_table_insert(rank->texts, g_strdup(name), g_strdup(text));
    if (!earlier != !text)
        return fail(STATUS_BAD_INPUT,
                    "%s has both keys and the plain value %s; give that a time, as in %s@0=%s", name,
                    text ? text : earlier, name, text ? text : earlier);
    return g_strcmp0(earlier, text) == 0 ||
           fail(STATUS_BAD_INPUT, "%s is set to both %s and %s", name, earlier, text);
}

static bool apply_value(const Rank *rank, const Parameter *parameter, const char *text) {
    Setting setting = {0};
    if (!parameter_parse(parameter, text, setting.value)) return failure_prefix("%s", parameter->name);
    g_hash_table_insert(rank->choices->settings, (void *)parameter, g_memdup2(&setting, sizeof setting));
    return note_text(rank, parameter->name, text);
}

static bool apply_key(const Rank *rank, const Parameter *parameter, const char *time, const char *text) {
    if (parameter->binding == BINDING_CONSTANT)
        return fail(STATUS_BAD_INPUT, "%s cannot have keys: it is a const, which is compiled into the shader",
                    parameter->name);
    Key key;
    if (!key_parse(parameter, time, text, rank->rate, &key))
        return failure_prefix("%s@%s", parameter->name, time);
    if (!g_hash_table_contains(rank->texts, parameter->name)) {
        Setting first = {.keys = g_array_new(false, false, sizeof(Key))};
        g_hash_table_insert(rank->choices->settings, (void *)parameter, g_memdup2(&first, sizeof first));
    }
    const Setting *setting = g_hash_table_lookup(rank->choices->settings, parameter);
    return note_text(rank, parameter->name, NULL) && keys_add(setting->keys, parameter, &key);
}

static bool apply_setting(const Rank *rank, const char *setting) {
    g_auto(GStrv) sides = g_strsplit(setting, "=", 2);
    if (g_strv_length(sides) != 2) return fail(STATUS_BAD_INPUT, "'%s' is not NAME=VALUE", setting);
    char *name = sides[0], *text = sides[1];

    if (rank->of_presets && g_str_has_prefix(name, "--"))
        return quality_set(&rank->choices->quality, name, text) ? note_text(rank, name, text)
                                                                : failure_prefix("%s", name);
    char *at = strchr(name, '@');
    if (at) *at = '\0';
    const Parameter *parameter = controls_require(rank->choices->controls->parameters, "parameter", name);
    if (!parameter) return false;
    return at ? apply_key(rank, parameter, at + 1, text) : apply_value(rank, parameter, text);
}

static bool apply_request(Choices *choices, const ChoiceRequest *request) {
    const Controls *controls = choices->controls;
    g_autoptr(GHashTable) texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Rank rank = {.choices = choices, .rate = request->rate, .of_presets = true, .texts = texts};
    if (rank.rate.numerator == 0) rank.rate = rational(USUAL_RATE, 1);
    for (guint i = 0; request->presets && i < request->presets->len; i++) {
        const Preset *preset = controls_require(controls->presets, "preset", request->presets->pdata[i]);
        if (!preset) return failure_prefix("--preset");
        for (char **setting = preset->settings; *setting; setting++)
            if (!apply_setting(&rank, *setting)) return failure_prefix("--preset %s", preset->name);
    }
    g_hash_table_remove_all(texts);
    rank.of_presets = false;
    for (guint i = 0; request->settings && i < request->settings->len; i++)
        if (!apply_setting(&rank, request->settings->pdata[i])) return failure_prefix("--set");

    choices->quality = quality_resolve(request->quality, choices->quality);
    if (!request->view) return true;
    choices->view = controls_require(controls->views, "view", request->view);
    return choices->view || failure_prefix("--view");
}

Choices *choices_new(const Controls *controls, const ChoiceRequest *request) {
    g_autoptr(Choices) choices = g_new(Choices, 1);
    *choices = (Choices){
        .controls = controls,
        .settings = g_hash_table_new_full(NULL, NULL, NULL, setting_free),
        .quality = QUALITY_UNCHOSEN,
    };
    return apply_request(choices, request) ? g_steal_pointer(&choices) : NULL;
}

void choices_free(Choices *choices) {
    if (!choices) return;
    g_hash_table_unref(choices->settings);
    g_free(choices);
}

bool choices_sets(const Choices *choices, const Parameter *parameter) {
    return g_hash_table_contains(choices->settings, parameter);
}

bool choices_animates(const Choices *choices, const Parameter *parameter) {
    const Setting *setting = g_hash_table_lookup(choices->settings, parameter);
    return setting && setting->keys;
}

static bool is_default(const Parameter *parameter, const double *value) {
    for (int i = 0; i < parameter->components; i++)
        if (value[i] != parameter->initial[i]) return false;
    return true;
}

static void append_setting(GString *arguments, const Parameter *parameter, const Setting *setting) {
    for (guint i = 0; setting->keys && i < setting->keys->len; i++) {
        g_string_append_printf(arguments, " --set %s", parameter->name);
        key_append(arguments, parameter, &g_array_index(setting->keys, Key, i));
    }
    // A shader's own uniform may be fed until it is set, so setting it even to its default matters.
    if (setting->keys || (parameter->binding != BINDING_OWN && is_default(parameter, setting->value))) return;
    g_string_append_printf(arguments, " --set %s=", parameter->name);
    parameter_append_value(arguments, parameter, setting->value);
}

void choices_append_arguments(GString *arguments, const Choices *choices) {
    const GPtrArray *parameters = choices->controls->parameters;
    for (guint i = 0; i < parameters->len; i++) {
        const Setting *setting = g_hash_table_lookup(choices->settings, parameters->pdata[i]);
        if (setting) append_setting(arguments, parameters->pdata[i], setting);
    }
    if (choices->view) g_string_append_printf(arguments, " --view %s", choices->view->name);
    quality_append_arguments(arguments, &choices->quality);
}
