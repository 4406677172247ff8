#include "scenes/shadertoy/glsl/variables.h"

static const Variable *member_at(Type type, guint index) {
    const GArray *members = type.structure->members;
    return index < members->len ? &g_array_index(members, Variable, index) : NULL;
}

// Only the driver knows every array's length, so arrays are cleared by loops, which it unrolls if short.
static bool append_zeroing_at(GString *glsl, const char *place, Type type, int depth) {
    if (type.dimensions > 0) {
        g_autofree char *index = g_strdup_printf("element%d", depth);
        g_autofree char *element = g_strdup_printf("%s[%s]", place, index);
        g_string_append_printf(glsl, "for (int %s = 0; %s < %s.length(); %s++) { ", index, index, place,
                               index);
        type.dimensions--;
        append_zeroing_at(glsl, element, type, depth + 1);
        g_string_append(glsl, "} ");
        return true;
    }
    if (!type.structure) g_string_append_printf(glsl, "%s = %s(0); ", place, type.name);
    bool loops = false;
    const Variable *member;
    for (guint i = 0; type.structure && (member = member_at(type, i)); i++) {
        g_autofree char *inner = g_strconcat(place, ".", member->spelling, NULL);
        loops |= append_zeroing_at(glsl, inner, member->type, depth);
    }
    return loops;
}

bool append_zeroing(GString *glsl, const char *place, Type type) {
    return append_zeroing_at(glsl, place, type, 0);
}

static void uniform_clear(void *item) {
    Uniform *uniform = item;
    g_free(uniform->name);
    g_free(uniform->spelling);
    g_free(uniform->type);
}

GArray *uniforms_new(void) {
    GArray *uniforms = g_array_new(false, false, sizeof(Uniform));
    g_array_set_clear_func(uniforms, uniform_clear);
    return uniforms;
}

void uniforms_add(GArray *uniforms, const Variable *variable, int line, guint most) {
    Type type = variable->type;
    if (type_is_simple(type)) {
        Uniform uniform = {g_strdup(variable->name), g_strdup(variable->spelling), g_strdup(type.name), line};
        g_array_append_val(uniforms, uniform);
    } else if (type.dimensions == 0) {
        const Variable *member;
        for (guint i = 0; uniforms->len <= most && (member = member_at(type, i)); i++) {
            g_autofree char *name = g_strconcat(variable->name, "-", member->name, NULL);
            g_autofree char *spelling = g_strconcat(variable->spelling, ".", member->spelling, NULL);
            uniforms_add(uniforms, &(Variable){member->type, name, spelling}, line, most);
        }
    } else if (type.dimensions == 1 && type.length <= LONGEST_SETTABLE_ARRAY) {
        for (int i = 0; uniforms->len <= most && i < type.length; i++) {
            g_autofree char *name = g_strdup_printf("%s-%d", variable->name, i);
            g_autofree char *spelling = g_strdup_printf("%s[%d]", variable->spelling, i);
            guint before = uniforms->len;
            uniforms_add(uniforms, &(Variable){{type.name, type.structure, 0, 0}, name, spelling}, line,
                         most);
            if (uniforms->len == before) break; // nor has any other element a settable part
        }
    }
}
