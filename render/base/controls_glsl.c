#include "base/controls_glsl.h"

#include "base/values.h"

static void append_constant(GString *glsl, const Parameter *parameter, const Choices *choices) {
    double value[MOST_COMPONENTS];
    values_get(values_frozen(choices), parameter, value);
    g_string_append_printf(glsl, "const %s %s = %s(", parameter->type, parameter->identifier,
                           parameter->type);
    for (int i = 0; i < parameter->components; i++) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(digits, sizeof digits, parameter->scalar == SCALAR_FLOAT ? "%.9e" : "%.0f", value[i]);
        g_string_append_printf(glsl, "%s%s%s", i ? ", " : "", digits,
                               parameter->scalar == SCALAR_UINT ? "u" : "");
    }
    g_string_append(glsl, ");\n");
}

void controls_glsl_append(GString *glsl, const Choices *choices) {
    const Controls *controls = choices->controls;
    for (guint i = 0; i < controls->parameters->len; i++) {
        const Parameter *parameter = controls->parameters->pdata[i];
        if (parameter->binding == BINDING_CONSTANT) append_constant(glsl, parameter, choices);
        if (parameter->binding == BINDING_UNIFORM)
            g_string_append_printf(glsl, "uniform %s %s;\n", parameter->type, parameter->identifier);
    }
    guint chosen = 0, count = 0;
    for (guint i = 0; i < controls->views->len; i++) {
        const View *view = controls->views->pdata[i];
        if (view->is_supplied) continue;
        count++;
        g_autofree char *capitals = g_strdelimit(g_ascii_strup(view->name, -1), "-", '_');
        g_string_append_printf(glsl, "const int VIEW_%s = %u;\n", capitals, i + 1);
        if (view == choices->view) chosen = i + 1;
    }
    if (count > 0) g_string_append_printf(glsl, "const int VIEW = %u;\n", chosen);
}
