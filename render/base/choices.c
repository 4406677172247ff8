#include "base/choices.h"

#include "base/failure.h"

#include <string.h>

// `texts` maps each name that settings of the same rank have set to its value's text.
static bool apply_setting(Choices *choices, const char *setting, bool in_preset, GHashTable *texts) {
    g_auto(GStrv) sides = g_strsplit(setting, "=", 2);
    if (g_strv_length(sides) != 2) return fail(STATUS_BAD_INPUT, "'%s' is not NAME=VALUE", setting);
    const char *name = sides[0], *text = sides[1];

    if (in_preset && g_str_has_prefix(name, "--")) {
        if (!quality_set(&choices->quality, name, text)) return failure_prefix("%s", name);
    } else {
        const Parameter *parameter = controls_require(choices->controls->parameters, "parameter", name);
        if (!parameter) return false;
        double value[MOST_COMPONENTS] = {0};
        if (!parameter_parse(parameter, text, value)) return failure_prefix("%s", name);
        g_hash_table_insert(choices->settings, (void *)parameter, g_memdup2(value, sizeof value));
        name = parameter->name;
    }
    const char *earlier = g_hash_table_lookup(texts, name);
    if (earlier && strcmp(earlier, text) != 0)
        return fail(STATUS_BAD_INPUT, "%s is set to both %s and %s", name, earlier, text);
    g_hash_table_insert(texts, g_strdup(name), g_strdup(text));
    return true;
}

static bool apply_request(Choices *choices, const ChoiceRequest *request) {
    const Controls *controls = choices->controls;
    g_autoptr(GHashTable) texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (guint i = 0; request->presets && i < request->presets->len; i++) {
        const Preset *preset = controls_require(controls->presets, "preset", request->presets->pdata[i]);
        if (!preset) return failure_prefix("--preset");
        for (char **setting = preset->settings; *setting; setting++)
            if (!apply_setting(choices, *setting, true, texts))
                return failure_prefix("--preset %s", preset->name);
    }
    g_hash_table_remove_all(texts);
    for (guint i = 0; request->settings && i < request->settings->len; i++)
        if (!apply_setting(choices, request->settings->pdata[i], false, texts))
            return failure_prefix("--set");

    choices->quality = quality_resolve(request->quality, choices->quality);
    if (!request->view) return true;
    choices->view = controls_require(controls->views, "view", request->view);
    return choices->view || failure_prefix("--view");
}

Choices *choices_new(const Controls *controls, const ChoiceRequest *request) {
    g_autoptr(Choices) choices = g_new(Choices, 1);
    *choices = (Choices){
        .controls = controls,
        .settings = g_hash_table_new_full(NULL, NULL, NULL, g_free),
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

static bool is_default(const Parameter *parameter, const double *value) {
    for (int i = 0; i < parameter->components; i++)
        if (value[i] != parameter->initial[i]) return false;
    return true;
}

void choices_append_arguments(GString *arguments, const Choices *choices) {
    const GPtrArray *parameters = choices->controls->parameters;
    for (guint i = 0; i < parameters->len; i++) {
        const Parameter *parameter = parameters->pdata[i];
        const double *value = g_hash_table_lookup(choices->settings, parameter);
        // A shader's own uniform may be fed until it is set, so setting it even to its default matters.
        if (!value || (parameter->binding != BINDING_OWN && is_default(parameter, value))) continue;
        g_string_append_printf(arguments, " --set %s=", parameter->name);
        parameter_append_value(arguments, parameter, value);
    }
    if (choices->view) g_string_append_printf(arguments, " --view %s", choices->view->name);
    quality_append_arguments(arguments, &choices->quality);
}
