#include "base/controls.h"

#include "base/failure.h"
#include "base/words.h"

#include <string.h>

enum { DEFAULT_DURATION_SECONDS = 10 };

static void preset_free(void *item) {
    Preset *preset = item;
    g_free(preset->name);
    g_free(preset->help);
    g_strfreev(preset->settings);
    g_free(preset);
}

static void view_free(void *item) {
    View *view = item;
    g_free(view->name);
    g_free(view->help);
    g_free(view);
}

Controls *controls_new(void) {
    Controls *controls = g_new(Controls, 1);
    *controls = (Controls){
        .duration = rational(DEFAULT_DURATION_SECONDS, 1),
        .parameters = g_ptr_array_new_with_free_func((GDestroyNotify)parameter_free),
        .presets = g_ptr_array_new_with_free_func(preset_free),
        .views = g_ptr_array_new_with_free_func(view_free),
    };
    return controls;
}

void controls_free(Controls *controls) {
    if (!controls) return;
    g_free(controls->summary);
    g_ptr_array_unref(controls->parameters);
    g_ptr_array_unref(controls->presets);
    g_ptr_array_unref(controls->views);
    g_free(controls);
}

// Parameters, presets and views all start with their name.
static char *name_of(const void *item) { return *(char *const *)item; }

static bool same_but_for_dashes(const char *a, const char *b) {
    for (; *a && *b; a++, b++)
        if (*a != *b && !(strchr("-_", *a) && strchr("-_", *b))) return false;
    return *a == *b;
}

static void *find_named(const GPtrArray *items, const char *name) {
    void *alike = NULL;
    for (guint i = 0; i < items->len; i++) {
        if (strcmp(name_of(items->pdata[i]), name) == 0) return items->pdata[i];
        if (!alike && same_but_for_dashes(name_of(items->pdata[i]), name)) alike = items->pdata[i];
    }
    return alike;
}

const void *controls_require(const GPtrArray *items, const char *kind, const char *name) {
    void *found = find_named(items, name);
    if (found) return found;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < items->len; i++) g_ptr_array_add(names, name_of(items->pdata[i]));
    fail_unknown(kind, name, names);
    return NULL;
}

static bool check_name(const GPtrArray *items, const char *name, bool is_taken) {
    if (!(g_ascii_isalpha(*name) || *name == '_') ||
        name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-")] != '\0')
        return fail(STATUS_BAD_INPUT, "'%s' is not a name: use letters, digits, '-' and '_'", name);
    if (items->len >= MOST_CONTROLS)
        return fail(STATUS_BAD_INPUT, "'%s' is one more than the %d allowed", name, MOST_CONTROLS);
    return !is_taken || fail(STATUS_BAD_INPUT, "'%s' is declared twice", name);
}

bool controls_name_is_free(const GPtrArray *items, const char *name) {
    return check_name(items, name, find_named(items, name) != NULL);
}

Parameter *controls_add_parameter(Controls *controls, const char *type, const char *name, Binding binding) {
    g_autoptr(Parameter) parameter = parameter_new(type, name, binding);
    if (!parameter) return NULL;
    // Two that we declare would get the same identifier. The shader has told its own apart already.
    const Parameter *alike = controls_find(controls, name);
    bool is_taken = alike && (binding != BINDING_OWN || strcmp(alike->name, name) == 0);
    if (!check_name(controls->parameters, name, is_taken)) return NULL;
    g_ptr_array_add(controls->parameters, parameter);
    return g_steal_pointer(&parameter);
}

View *controls_add_view(Controls *controls, const char *name, const char *help) {
    if (!controls_name_is_free(controls->views, name)) {
        g_free(failure_take().message);
        return NULL;
    }
    View *view = g_new(View, 1);
    *view = (View){.name = g_strdup(name), .help = g_strdup(help)};
    g_ptr_array_add(controls->views, view);
    return view;
}

Parameter *controls_find(const Controls *controls, const char *name) {
    return find_named(controls->parameters, name);
}
