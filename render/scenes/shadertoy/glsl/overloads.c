#include "scenes/shadertoy/glsl/overloads.h"

#include <string.h>

// A form is a letter for the result and one for each parameter: 'f' is a float, 'g' each of float to vec4,
// 'v' each of vec2 to vec4, and '3' a vec3.
static const struct {
    const char *names, *forms[3];
} families[] = {
    {" radians degrees sin cos tan asin acos exp log exp2 log2 sqrt inversesqrt abs sign floor ceil fract"
     " normalize ",
     {"gg"}},
    {" atan ", {"gg", "ggg"}},
    {" pow reflect ", {"ggg"}},
    {" mod min max ", {"ggg", "vvf"}},
    {" clamp ", {"gggg", "vvff"}},
    {" mix ", {"gggg", "vvvf"}},
    {" step ", {"ggg", "vfv"}},
    {" smoothstep ", {"gggg", "vffv"}},
    {" length ", {"fg"}},
    {" distance dot ", {"fgg"}},
    {" cross ", {"333"}},
    {" faceforward ", {"gggg"}},
    {" refract ", {"gggf"}},
};

static const char *type_for(char letter, int components) {
    static const char *const types[] = {"float", "vec2", "vec3", "vec4"};
    return types[(letter == 'f' ? 1 : components) - 1];
}

static void append_form(GString *glsl, const char *name, const char *spelling, const char *form) {
    int first = *form == '3' ? 3 : *form == 'v' ? 2 : 1, last = *form == '3' ? 3 : 4;
    int count = (int)strlen(form) - 1;
    for (int components = first; components <= last; components++) {
        g_string_append_printf(glsl, "%s %s(", type_for(*form, components), spelling);
        for (int i = 0; i < count; i++)
            g_string_append_printf(glsl, "%s%s %c", i ? ", " : "", type_for(form[i + 1], components),
                                   'a' + i);
        g_string_append_printf(glsl, ") { return %s(%.*s); } ", name, 2 * count - 1, "a,b,c");
    }
}

bool append_forwarders(GString *glsl, const char *name, const char *spelling) {
    g_autofree char *entry = g_strconcat(" ", name, " ", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++) {
        if (!strstr(families[i].names, entry)) continue;
        for (const char *const *form = families[i].forms; *form; form++)
            append_form(glsl, name, spelling, *form);
        return true;
    }
    return false;
}
