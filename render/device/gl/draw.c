#include "device/gl/objects.h"

#include "base/failure.h"

enum { TILE_SIDE = 2048 };

static void switch_to(GLenum capability, bool on) { (on ? glEnable : glDisable)(capability); }

// A large target is drawn tile by tile, so that its size alone does not trip a GPU's watchdog.
static void fill(const GlDevice *gl, GLuint code, Rectangle bounds) {
    Size size = bounds.size;
    glUseProgramStages(gl->fill_pipeline, GL_FRAGMENT_SHADER_BIT, code);
    glUseProgram(0); // or that would be used in place of the pipeline
    glEnable(GL_SCISSOR_TEST);
    for (int y = 0; y < size.height; y += TILE_SIDE)
        for (int x = 0; x < size.width; x += TILE_SIDE) {
            if (x > 0 || y > 0) glFlush();
            glScissor(bounds.x + x, bounds.y + y, MIN(size.width - x, TILE_SIDE),
                      MIN(size.height - y, TILE_SIDE));
            glDrawArrays(GL_TRIANGLES, 0, 3);
        }
    glDisable(GL_SCISSOR_TEST);
}

static void draw_mesh(const GlDevice *gl, GLuint code, const Mesh *mesh) {
    GLuint vertices, vertex_array;
    glCreateVertexArrays(1, &vertex_array);
    int stride = 0;
    for (int i = 0; i < MOST_ATTRIBUTES && mesh->attribute_floats[i] > 0; i++) {
        glEnableVertexArrayAttrib(vertex_array, i);
        glVertexArrayAttribFormat(vertex_array, i, mesh->attribute_floats[i], GL_FLOAT, GL_FALSE, stride);
        glVertexArrayAttribBinding(vertex_array, i, 0);
        stride += mesh->attribute_floats[i] * (int)sizeof(float);
    }
    glCreateBuffers(1, &vertices);
    glNamedBufferStorage(vertices, (GLsizeiptr)mesh->count * stride, mesh->vertices, 0);
    glVertexArrayVertexBuffer(vertex_array, 0, vertices, 0, stride);

    glBindVertexArray(vertex_array);
    glUseProgram(code);
    glDrawArrays(GL_TRIANGLES, 0, mesh->count);
    glBindVertexArray(gl->vertex_array);
    glDeleteVertexArrays(1, &vertex_array);
    glDeleteBuffers(1, &vertices);
}

static bool reads_its_target(const Draw *draw) {
    const GArray *bindings = draw->program->bindings;
    for (guint i = 0; i < bindings->len; i++)
        if (g_array_index(bindings, TextureBinding, i).texture == draw->target) return true;
    return false;
}

bool gl_draw(const Draw *draw) {
    GlDevice *gl = gl_device(draw->program->device);
    const GlCode *code = draw->program->code;
    Size size = draw->target->layout.size;
    gl_attach(gl, draw->target, draw->depth);
    if (draw->target->layout.shape != SHAPE_2D)
        glNamedFramebufferTextureLayer(gl->framebuffer, GL_COLOR_ATTACHMENT0, gl_name(draw->target), 0,
                                       draw->layer);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return gl_check(&gl->device) &&
               fail(STATUS_SYSTEM, "the device cannot draw %dx%d pixels: choose a smaller --size", size.width,
                    size.height);
    glViewport(draw->viewport.x, draw->viewport.y, draw->viewport.size.width, draw->viewport.size.height);
    gl_send_uniforms(draw->program);
    if (reads_its_target(draw)) glTextureBarrier();

    switch_to(GL_BLEND, draw->adds);
    switch_to(GL_DEPTH_TEST, draw->depth != NULL);
    glDepthFunc(draw->mesh ? GL_LESS : GL_ALWAYS);

    if (draw->mesh)
        draw_mesh(gl, code->name, draw->mesh);
    else
        fill(gl, code->name, draw->bounds);
    return true;
}
