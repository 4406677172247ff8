#include "device/gl/objects.h"

#include "base/failure.h"

enum { TILE_SIDE = 2048 };

static void switch_to(GLenum capability, bool on) { (on ? glEnable : glDisable)(capability); }

// A large target is drawn tile by tile, so that its size alone does not trip a GPU's watchdog.
static void fill(const GlDevice *gl, GLuint code, Size size) {
    glUseProgramStages(gl->fill_pipeline, GL_FRAGMENT_SHADER_BIT, code);
    glUseProgram(0); // or that would be used in place of the pipeline
    glEnable(GL_SCISSOR_TEST);
    for (int y = 0; y < size.height; y += TILE_SIDE)
        for (int x = 0; x < size.width; x += TILE_SIDE) {
            if (x > 0 || y > 0) glFlush();
            glScissor(x, y, TILE_SIDE, TILE_SIDE);
            glDrawArrays(GL_TRIANGLES, 0, 3);
        }
    glDisable(GL_SCISSOR_TEST);
}

static int64_t fill_counting_discards(const GlDevice *gl, GLuint code, Size size) {
    GLuint query;
    GLint64 drawn = 0;
    glCreateQueries(GL_SAMPLES_PASSED, 1, &query);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    fill(gl, code, size);
    glEndQuery(GL_SAMPLES_PASSED);
    glGetQueryObjecti64v(query, GL_QUERY_RESULT, &drawn);
    glDeleteQueries(1, &query);
    return gl->rehearsing ? 0 : size_pixels(size) - drawn;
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
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return gl_check(&gl->device) &&
               fail(STATUS_SYSTEM, "the device cannot draw %dx%d pixels: choose a smaller --size", size.width,
                    size.height);
    glViewport(0, 0, size.width, size.height);
    gl_send_uniforms(draw->program);
    if (reads_its_target(draw)) glTextureBarrier();

    switch_to(GL_BLEND, draw->adds);
    switch_to(GL_DEPTH_TEST, draw->depth != NULL);
    glDepthFunc(draw->mesh ? GL_LESS : GL_ALWAYS);
    // llvmpipe compiles a second version of a shader that simply overwrites its pixels. It does not see that
    // the default logical operation does just that.
    switch_to(GL_COLOR_LOGIC_OP, code->is_long && !draw->adds && gl->device.kind == DEVICE_SOFTWARE);

    if (draw->mesh)
        draw_mesh(gl, code->name, draw->mesh);
    else if (draw->discards)
        *draw->discards = fill_counting_discards(gl, code->name, size);
    else
        fill(gl, code->name, size);
    return true;
}

void gl_compute(Program *program, const int counts[3]) {
    GLuint code = ((GlCode *)program->code)->name;
    GLint group[3];
    glGetProgramiv(code, GL_COMPUTE_WORK_GROUP_SIZE, group);
    gl_send_uniforms(program);
    glUseProgram(code);
    glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT); // an earlier draw may still be reading its images
    glDispatchCompute(counts[0] / group[0], counts[1] / group[1], counts[2] / group[2]);
    glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT);
}
