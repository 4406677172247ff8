#include "device/gl/objects.h"

#include <string.h>

static const GLenum vector_types[][4] = {
    [SCALAR_FLOAT] = {GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4},
    [SCALAR_INT] = {GL_INT, GL_INT_VEC2, GL_INT_VEC3, GL_INT_VEC4},
    [SCALAR_UINT] = {GL_UNSIGNED_INT, GL_UNSIGNED_INT_VEC2, GL_UNSIGNED_INT_VEC3, GL_UNSIGNED_INT_VEC4},
    [SCALAR_BOOL] = {GL_BOOL, GL_BOOL_VEC2, GL_BOOL_VEC3, GL_BOOL_VEC4},
};

static bool is_square_matrix(GLenum type) { return type >= GL_FLOAT_MAT2 && type <= GL_FLOAT_MAT4; }
static bool is_image(GLenum type) {
    return type >= GL_IMAGE_1D && type <= GL_UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY;
}

static bool is_sampler(GLenum type) {
    return type == GL_SAMPLER_2D || type == GL_SAMPLER_2D_ARRAY || type == GL_SAMPLER_3D ||
           type == GL_SAMPLER_CUBE;
}

// False for a type that nothing sets.
static bool describe(UniformSlot *slot) {
    for (Scalar scalar = SCALAR_FLOAT; scalar <= SCALAR_BOOL; scalar++)
        for (int size = 1; size <= 4; size++) {
            if (slot->type != vector_types[scalar][size - 1]) continue;
            slot->scalar = scalar;
            slot->components = size;
        }
    int side = (int)slot->type - GL_FLOAT_MAT2 + 2;
    if (is_square_matrix(slot->type)) slot->components = side * side;
    return slot->components > 0 || is_sampler(slot->type) || is_image(slot->type);
}

// An array is listed once, as "name[0]".
void gl_declare_uniforms(Program *program) {
    GLuint code = ((GlCode *)program->code)->name;
    GLint count, longest;
    glGetProgramiv(code, GL_ACTIVE_UNIFORMS, &count);
    glGetProgramiv(code, GL_ACTIVE_UNIFORM_MAX_LENGTH, &longest);
    g_autofree char *listed = g_malloc(longest);
    for (int i = 0; i < count; i++) {
        GLint length, elements;
        UniformSlot slot = {0};
        glGetActiveUniform(code, i, longest, &length, &elements, &slot.type, listed);
        if (!describe(&slot)) continue;
        for (int element = 0; element < elements; element++) {
            g_autofree char *name =
                element == 0 ? g_strdup(listed) : g_strdup_printf("%.*s%d]", length - 2, listed, element);
            slot.location = glGetUniformLocation(code, name);
            program_declare(program, name, slot);
        }
    }
}

static void send_numbers(GLuint code, const UniformSlot *slot, const Word *words) {
    int last = slot->components - 1;
    if (is_square_matrix(slot->type))
        (PFNGLPROGRAMUNIFORMMATRIX2FVPROC[]){glProgramUniformMatrix2fv, glProgramUniformMatrix3fv,
                                             glProgramUniformMatrix4fv}[slot->type - GL_FLOAT_MAT2](
            code, slot->location, 1, GL_FALSE, &words->number);
    else if (slot->scalar == SCALAR_FLOAT)
        (PFNGLPROGRAMUNIFORM1FVPROC[]){glProgramUniform1fv, glProgramUniform2fv, glProgramUniform3fv,
                                       glProgramUniform4fv}[last](code, slot->location, 1, &words->number);
    else if (slot->scalar == SCALAR_UINT)
        (PFNGLPROGRAMUNIFORM1UIVPROC[]){glProgramUniform1uiv, glProgramUniform2uiv, glProgramUniform3uiv,
                                        glProgramUniform4uiv}[last](code, slot->location, 1, &words->bits);
    else
        (PFNGLPROGRAMUNIFORM1IVPROC[]){glProgramUniform1iv, glProgramUniform2iv, glProgramUniform3iv,
                                       glProgramUniform4iv}[last](code, slot->location, 1,
                                                                  (const GLint *)words);
}

// Each binding's index is its unit.
static void send_texture(const GlDevice *gl, GLuint code, const UniformSlot *slot, TextureBinding binding) {
    glProgramUniform1i(code, slot->location, slot->index);
    if (is_sampler(slot->type)) {
        glBindTextureUnit(slot->index, gl_name(binding.texture));
        glBindSampler(slot->index, gl->samplers[binding.sampler.filter][binding.sampler.repeats]);
    } else if (binding.texture) {
        const GlTexture *image = (const GlTexture *)binding.texture;
        glBindImageTexture(slot->index, image->name, 0, GL_TRUE, 0, GL_READ_WRITE, image->format);
    }
}

void gl_send_uniforms(const Program *program) {
    GLuint code = ((GlCode *)program->code)->name;
    GHashTableIter slots;
    g_hash_table_iter_init(&slots, program->uniforms);
    for (const UniformSlot *slot; g_hash_table_iter_next(&slots, NULL, (void **)&slot);)
        if (slot->components > 0)
            send_numbers(code, slot, &g_array_index(program->words, Word, slot->index));
        else
            send_texture(gl_device(program->device), code, slot,
                         g_array_index(program->bindings, TextureBinding, slot->index));
}
