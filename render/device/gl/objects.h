// What the files of the OpenGL engine share. Each function is the engine's member of the same name.
#pragma once

#include "device/engine.h"

#include <epoxy/gl.h>

typedef struct {
    Device device;
    void *display, *context;
    GLuint framebuffer;   // stays bound; each draw attaches its own textures
    GLuint fill_pipeline; // likewise. It has the vertex shader of every fill, so that is compiled once.
    GLuint vertex_array;
    GLuint samplers[FILTER_MIPMAP + 1][2]; // by filter, and whether it repeats
    GQueue idle_programs;                  // the most recently used first
    char complaint[256];                   // the driver's words for its first error since the last check
} GlDevice;

typedef struct {
    Texture texture;
    GLuint name;
    GLenum format;
} GlTexture;

typedef struct {
    GLuint name;
    char *text; // of all its stages
} GlCode;

static inline GlDevice *gl_device(Device *device) { return (GlDevice *)device; }
static inline GLuint gl_name(const Texture *texture) {
    return texture ? ((const GlTexture *)texture)->name : 0;
}

// In state.c. The context is current.
void gl_prepare(GlDevice *gl);
void gl_finish(Device *device);
bool gl_check(Device *device);

// In texture.c.
Texture *gl_texture_new(Texture description);
void gl_texture_free(Texture *texture);
void gl_texture_write(Texture *texture, int layer, Texels texels);
void gl_texture_clear(Texture *texture, const float colour[4]);
void gl_texture_update_mipmaps(Texture *texture);
void gl_texture_read(const Texture *texture, void *texels);

// Makes these what draws go to. Either may be NULL.
void gl_attach(GlDevice *gl, const Texture *colour, const Texture *depth);

// In program.c.
bool gl_program_compile(Program *program, Stages stages);
void gl_program_release(Program *program);
void gl_code_free(void *code);

// In uniforms.c: declares those that the linked program reads, and sends their values before a draw.
void gl_declare_uniforms(Program *program);
void gl_send_uniforms(const Program *program);

// In draw.c.
bool gl_draw(const Draw *draw);
