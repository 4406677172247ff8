// The types of GLSL.
#pragma once

#include "glsl/workspace.h"

enum { MOST_STRUCT_PARTS = 4096, DEEPEST_STRUCT = 16 };
enum {
    MOST_ARRAY_SCALARS =
        131072, // in all variables: llvmpipe keeps them on its stack, for eight pixels at once
    MOST_TYPE_SCALARS = 1 << 21, // in any one array or struct, even a constant
};

typedef enum {
    TYPE_UNKNOWN, // of what is wrong or undeclared: no rewrite touches it, and the driver says why
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_INT, // each of these three converts to the ones after it
    TYPE_UINT,
    TYPE_FLOAT,
    TYPE_SAMPLER,
    TYPE_STRUCT,
    TYPE_ARRAY,
} TypeKind;

// Desktop GLSL's samplers that the driver gets as a sampler2D: of one row, and addressed in texels.
typedef enum { ADDRESSING_USUAL, ADDRESSING_LINE, ADDRESSING_TEXELS } Addressing;

typedef struct Type Type;

typedef struct {
    const char *name, *spelling; // for the author, and for the driver
    const Type *type;
} Member;

struct Type {
    const char *name;    // as the driver gets it; NULL for an array
    TypeKind kind;       // of a vector or a matrix, that of its components
    int rows, columns;   // a scalar is 1 by 1, and a vector has one column; 0 for all else
    const Type *element; // of an array, or what reading a sampler gives
    Addressing addressing;

    int length;                        // of an array; 0 if only the driver can work it out
    int most_length;                   // if only the driver can, it is told to refuse any more than this
    const struct Node *written_length; // NULL for "[]"

    const Member *members;
    int member_count;
    int parts, depth; // a struct's members, with theirs, and so on; and how many levels that takes
};

extern const Type type_unknown;

// GLSL's own types, ended by one with no name.
extern const Type builtin_types[];

// Those that desktop GLSL adds, ended likewise.
typedef struct {
    const char *name;
    Type type;
} DesktopType;
extern const DesktopType desktop_types[];

// These give type_unknown if there is no such type.
const Type *type_matrix(TypeKind kind, int columns, int rows);
static inline const Type *type_vector(TypeKind kind, int rows) { return type_matrix(kind, 1, rows); }
static inline const Type *type_scalar(TypeKind kind) { return type_matrix(kind, 1, 1); }

// Scalars, vectors and matrices are basic.
static inline bool type_is_basic(const Type *type) { return type->rows > 0; }
static inline bool type_is_scalar(const Type *type) { return type->rows == 1; }
static inline bool type_is_matrix(const Type *type) { return type->columns > 1; }

// Lengths that are not known count as equal.
bool type_equals(const Type *a, const Type *b);

// Desktop GLSL takes an int for a float, though no browser does.
bool type_converts(const Type *from, const Type *to);

// What indexing gives, and how many of those there are: 0 if that is not known.
const Type *type_element(const Type *type);
int type_length(const Type *type);

// What an array, or an array of arrays, is made of. Any other type gives itself.
static inline const Type *type_innermost(const Type *type) {
    while (type->kind == TYPE_ARRAY) type = type->element;
    return type;
}

// How the driver gets `.name`.
const char *type_field_spelling(Workspace *space, const char *name);

// The type of a member or a swizzle.
const Type *type_of_field(const Type *type, const char *spelling);

// How many scalars it holds, up to G_MAXINT. An array of unknown length counts as its `most_length`.
int type_size(const Type *type);
