#include "glsl/inputs.h"

enum { MOST_PARTS = 32 }; // as many inputs as drivers have

#define ACROSS "vec4(samplePosition.xy / pictureSize, 0, 1)"

// As a vec4; NULL for what cannot be guessed. A vertex colour is white, which leaves the picture as it is.
static const char *value_for(const FedInput *known, const char *name, const Type *type) {
    if (type->columns != 1) return NULL;
    for (; known && known->name; known++)
        if (strcmp(known->name, name) == 0) return known->glsl;
    if (type_equals(type, type_vector(TYPE_FLOAT, 2))) return ACROSS;
    if (strcasestr(name, "colo")) return "vec4(1)";
    bool is_coordinate = g_regex_match_simple("(?i:tex_?(ture)?_?co|uv\\d?$)", name, 0, 0);
    return is_coordinate && type->kind == TYPE_FLOAT && type->rows > 2 ? ACROSS : NULL;
}

// Appends an expression of that type, and returns whether anything in it is fed. `room` counts down the parts.
static bool append_value(GString *glsl, const FedInput *known, const char *name, const Type *type,
                         int *room) {
    if (type_is_basic(type)) {
        const char *value = value_for(known, name, type);
        g_string_append_printf(glsl, "%s(%s)", type->name, value ? value : "0");
        --*room;
        return value != NULL;
    }
    bool is_array = type->kind == TYPE_ARRAY, is_fed = false;
    int count = is_array ? type->length : type->member_count;
    if (count == 0 || (is_array && !type->element->name)) *room = -1;
    if (*room < 0) return false;
    g_string_append_printf(glsl, is_array ? "%s[](" : "%s(", is_array ? type->element->name : type->name);
    for (int i = 0; i < count && *room >= 0; i++) {
        if (i > 0) g_string_append(glsl, ", ");
        is_fed |= append_value(glsl, known, is_array ? name : type->members[i].name,
                               is_array ? type->element : type->members[i].type, room);
    }
    g_string_append_c(glsl, ')');
    return is_fed;
}

// Desktop GLSL declares gl_FragCoord again to say where it counts from.
static const char *fragment_position(Tree *tree, Layout layout) {
    return workspace_printf(tree->space, "vec4(samplePosition.x, %ssamplePosition.y, samplePosition.zw)%s",
                            layout.origin_upper_left ? "pictureSize.y - " : "",
                            layout.pixel_center_integer ? " - vec4(0.5, 0.5, 0, 0)" : "");
}

// NULL leaves it for zeroing.
static const char *value_of(Tree *tree, const FedInput *known, const Symbol *input) {
    if (strcmp(input->name, "gl_FragCoord") == 0) return fragment_position(tree, input->layout);
    g_autoptr(GString) glsl = g_string_new(NULL);
    int room = MOST_PARTS;
    bool is_fed = append_value(glsl, known, input->name, input->type, &room);
    return is_fed && room >= 0 ? workspace_printf(tree->space, "%s", glsl->str) : NULL;
}

void inputs_feed(Tree *tree, const FedInput *known) {
    for (int i = 0; i < tree->root->count; i++) {
        Node *node = tree->root->child[i];
        if (node->kind != NODE_VARIABLE || node->symbol->storage != STORAGE_IN) continue;
        node->symbol->storage = STORAGE_PLAIN;
        if (node->child[0]) continue;
        const char *value = value_of(tree, known, node->symbol);
        if (value) node->child[0] = NODE_REPLACING(tree, node, value);
        node->symbol->is_unfed = !value;
    }
}
