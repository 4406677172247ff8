#include "glsl/types.h"

#define BASIC(text, scalar, across, down)                                                                    \
    { .name = (text), .kind = (scalar), .rows = (down), .columns = (across) }
#define VECTORS(scalar, prefix, kind)                                                                        \
    BASIC(scalar, kind, 1, 1), BASIC(prefix "vec2", kind, 1, 2), BASIC(prefix "vec3", kind, 1, 3),           \
        BASIC(prefix "vec4", kind, 1, 4)
#define MATRICES(n)                                                                                          \
    BASIC("mat" #n, TYPE_FLOAT, n, n), BASIC("mat" #n "x2", TYPE_FLOAT, n, 2),                               \
        BASIC("mat" #n "x3", TYPE_FLOAT, n, 3), BASIC("mat" #n "x4", TYPE_FLOAT, n, 4)
#define SAMPLER(text, texel)                                                                                 \
    { .name = (text), .kind = TYPE_SAMPLER, .element = &builtin_types[texel] }
#define SAMPLERS(shape)                                                                                      \
    SAMPLER("sampler" shape, VEC4), SAMPLER("isampler" shape, IVEC4), SAMPLER("usampler" shape, UVEC4)

enum { FLOAT = 0, VEC4 = 3, IVEC4 = 7, UVEC4 = 11 }; // places in the table

const Type builtin_types[] = {
    VECTORS("float", "", TYPE_FLOAT),
    VECTORS("int", "i", TYPE_INT),
    VECTORS("uint", "u", TYPE_UINT),
    VECTORS("bool", "b", TYPE_BOOL),
    MATRICES(2),
    MATRICES(3),
    MATRICES(4),
    SAMPLERS("2D"),
    SAMPLERS("3D"),
    SAMPLERS("Cube"),
    SAMPLERS("2DArray"),
    SAMPLER("sampler2DShadow", FLOAT),
    SAMPLER("samplerCubeShadow", FLOAT),
    SAMPLER("sampler2DArrayShadow", FLOAT),
    {.name = "void", .kind = TYPE_VOID},
    {0},
};

#define AS_2D(how)                                                                                           \
    { .name = "sampler2D", .kind = TYPE_SAMPLER, .element = &builtin_types[VEC4], .addressing = (how) }
#define FOR_DRIVER(text)                                                                                     \
    {                                                                                                        \
        text, { .name = (text), .kind = TYPE_UNKNOWN }                                                       \
    }

const DesktopType desktop_types[] = {
    {"sampler1D", AS_2D(ADDRESSING_LINE)},
    {"sampler2DRect", AS_2D(ADDRESSING_TEXELS)},
    FOR_DRIVER("double"),
    FOR_DRIVER("dvec2"),
    FOR_DRIVER("dvec3"),
    FOR_DRIVER("dvec4"),
    FOR_DRIVER("dmat2"),
    FOR_DRIVER("dmat3"),
    FOR_DRIVER("dmat4"),
    {0},
};

const Type type_unknown = {.name = "?", .kind = TYPE_UNKNOWN};

const Type *type_matrix(TypeKind kind, int columns, int rows) {
    for (const Type *type = builtin_types; type_is_basic(type); type++)
        if (type->kind == kind && type->columns == columns && type->rows == rows) return type;
    return &type_unknown;
}

static bool same_shape(const Type *a, const Type *b) {
    return a->rows == b->rows && a->columns == b->columns;
}

bool type_equals(const Type *a, const Type *b) {
    if (a->kind != b->kind || a == &type_unknown) return false;
    if (a->kind != TYPE_ARRAY) return a == b || (type_is_basic(a) && same_shape(a, b));
    return type_equals(a->element, b->element) && (a->length == b->length || !a->length || !b->length);
}

bool type_converts(const Type *from, const Type *to) {
    bool widens = from->kind >= TYPE_INT && from->kind < to->kind && to->kind <= TYPE_FLOAT;
    return widens ? same_shape(from, to) : type_equals(from, to);
}

const Type *type_element(const Type *type) {
    if (type->kind == TYPE_ARRAY) return type->element;
    if (type_is_matrix(type)) return type_vector(type->kind, type->rows);
    return type->rows > 1 ? type_scalar(type->kind) : &type_unknown;
}

int type_length(const Type *type) {
    if (type->kind == TYPE_ARRAY) return type->length;
    return type_is_matrix(type) ? type->columns : type->rows > 1 ? type->rows : 0;
}

static bool could_be_swizzle(const char *name) {
    size_t length = strspn(name, "xyzwrgbastpq");
    return length <= 4 && !name[length];
}

const Type *type_of_field(const Type *type, const char *spelling) {
    if (type->columns == 1 && could_be_swizzle(spelling))
        return type_vector(type->kind, (int)strlen(spelling));
    for (int i = 0; i < type->member_count; i++)
        if (strcmp(type->members[i].spelling, spelling) == 0) return type->members[i].type;
    return &type_unknown;
}

const char *type_field_spelling(Workspace *space, const char *name) {
    return could_be_swizzle(name) ? name : workspace_printf(space, RENAMED_PREFIX "%s", name);
}

int type_size(const Type *type) {
    gint64 size = (gint64)type->rows * type->columns;
    if (type->kind == TYPE_ARRAY)
        size = (gint64)MAX(MAX(type->length, type->most_length), 1) * type_size(type->element);
    for (int i = 0; i < type->member_count; i++) size += type_size(type->members[i].type);
    return (int)MIN(size, G_MAXINT);
}
