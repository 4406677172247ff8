// Variables, taken apart into the scalars, vectors and matrices that they are made of.
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { LONGEST_SETTABLE_ARRAY = 256, MOST_STRUCT_PARTS = 4096, DEEPEST_STRUCT = 16 };

typedef struct Struct Struct;

typedef struct {
    const char *name;        // spelt for the driver
    const Struct *structure; // NULL for one of GLSL's own types
    int dimensions;          // 0 unless it is an array
    int length;              // of an array; 0 if we cannot work it out
} Type;

typedef struct {
    Type type;
    const char *name, *spelling; // in the shader, and for the driver
} Variable;

struct Struct {
    const char *name;
    GArray *members;      // Variables
    int parts;            // its members, with theirs, and so on
    int depth;            // 1 if no member is a struct
    const Struct *hidden; // the one of this name in an outer scope
};

// One settable part of a uniform: `lights[1].colour` has the name "lights-1-colour".
typedef struct {
    char *name, *spelling, *type;
    int line;
} Uniform;

static inline bool type_is_simple(Type type) { return !type.structure && type.dimensions == 0; }

// Appends statements that set all of `place` to zero. Returns whether they contain a loop.
bool append_zeroing(GString *glsl, const char *place, Type type);

// An array of Uniform that frees their strings.
GArray *uniforms_new(void);

// Adds the parts of `variable`, but stops once there are more than `most` in all.
void uniforms_add(GArray *uniforms, const Variable *variable, int line, guint most);
