#include "device/program.h"

#include "base/embedded.h"
#include "device/engine.h"
#include "glsl/translate.h"

#include <string.h>

Program *program_new(Device *device, Stages stages) {
    g_autoptr(Program) program = g_new(Program, 1);
    *program = (Program){
        .device = device,
        .uniforms = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .words = g_array_new(false, true, sizeof(Word)),
        .bindings = g_array_new(false, true, sizeof(TextureBinding)),
    };
    return device->engine->program_compile(program, stages) ? g_steal_pointer(&program) : NULL;
}

void program_free(Program *program) {
    if (!program) return;
    if (program->code) program->device->engine->program_release(program);
    g_hash_table_unref(program->uniforms);
    g_array_unref(program->words);
    g_array_unref(program->bindings);
    g_free(program);
}

// Adds the shader's files to `files`, and returns the GLSL that they make.
static Source *assemble(Source *files, const char *name, const char *preamble) {
    source_add_text(files, "version", "#version 450");
    if (preamble) source_add_text(files, "preamble", preamble);
    return source_add_builtin(files, name) ? glsl_expand(files) : NULL;
}

Program *program_builtin(Device *device, Builtin shader) {
    g_autoptr(Source) files = source_new(), vertex_files = source_new();
    g_autoptr(Source) source = assemble(files, shader.name, shader.preamble);
    if (!source) return NULL;

    int stem = (int)(strrchr(shader.name, '.') - shader.name);
    g_autofree char *vertex_path = g_strdup_printf("shaders/%.*s.vert", stem, shader.name);
    g_autoptr(Source) vertex = NULL;
    if (embedded_text(vertex_path) &&
        !(vertex = assemble(vertex_files, vertex_path + strlen("shaders/"), shader.preamble)))
        return NULL;
    return program_new(device, (Stages){.vertex = vertex, .fragment = source});
}

char *program_builtin_glsl(Builtin shader) {
    g_autoptr(Source) files = source_new();
    g_autoptr(Source) source = assemble(files, shader.name, shader.preamble);
    return source ? g_strdup(source->text->str) : NULL;
}

void program_declare(Program *program, const char *name, UniformSlot slot) {
    if (slot.components > 0) {
        slot.index = (int)program->words->len;
        g_array_set_size(program->words, slot.index + slot.components);
    } else {
        slot.index = (int)program->bindings->len;
        g_array_set_size(program->bindings, slot.index + 1);
    }
    g_hash_table_insert(program->uniforms, g_strdup(name), g_memdup2(&slot, sizeof slot));
}

bool program_uses(const Program *program, const char *name) {
    return g_hash_table_contains(program->uniforms, name);
}

static Word word_for(Scalar scalar, double value) {
    if (scalar == SCALAR_FLOAT) return (Word){.number = (float)value};
    return (Word){.bits = scalar == SCALAR_BOOL ? value != 0 : (uint32_t)(int64_t)value};
}

void program_set_all(Program *program, const char *name, const double *values) {
    const UniformSlot *slot = g_hash_table_lookup(program->uniforms, name);
    for (int i = 0; slot && i < slot->components; i++)
        g_array_index(program->words, Word, slot->index + i) = word_for(slot->scalar, values[i]);
}

void program_bind(Program *program, const char *name, const Texture *texture, Sampler sampler) {
    const UniformSlot *slot = g_hash_table_lookup(program->uniforms, name);
    if (!slot || slot->components > 0) return;
    g_array_index(program->bindings, TextureBinding, slot->index) = (TextureBinding){texture, sampler};
}
