#include "device/target.h"

#include "base/failure.h"

enum { TILE_SIDE = 2048 };

GLuint texture_create(GLenum format, Size size) {
    GLuint texture;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, format, size.width, size.height);
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

static bool attach(const Target *target, GLenum point, GLuint texture) {
    glNamedFramebufferTexture(target->framebuffer, point, texture, 0);
    return device_check(NULL) &&
           (glCheckNamedFramebufferStatus(target->framebuffer, GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
            fail(STATUS_SYSTEM, "the device cannot draw %dx%d pixels: choose a smaller --size",
                 target->size.width, target->size.height));
}

bool target_create(Target *target, GLenum format, Size size) {
    *target = (Target){.size = size, .colour = texture_create(format, size)};
    glCreateFramebuffers(1, &target->framebuffer);
    return attach(target, GL_COLOR_ATTACHMENT0, target->colour);
}

bool target_add_depth(Target *target) {
    target->depth = texture_create(GL_DEPTH_COMPONENT32F, target->size);
    return attach(target, GL_DEPTH_ATTACHMENT, target->depth);
}

void target_destroy(Target *target) {
    if (!target->framebuffer) return;
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(2, (GLuint[]){target->colour, target->depth});
    *target = (Target){0};
}

void target_bind(const Target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->size.width, target->size.height);
}

void target_fill(const Target *target, GLuint program) {
    target_bind(target);
    GLint pipeline;
    glGetIntegerv(GL_PROGRAM_PIPELINE_BINDING, &pipeline);
    glUseProgramStages(pipeline, GL_FRAGMENT_SHADER_BIT, program);
    glUseProgram(0); // or that would be used in place of the pipeline
    glEnable(GL_SCISSOR_TEST);
    for (int y = 0; y < target->size.height; y += TILE_SIDE)
        for (int x = 0; x < target->size.width; x += TILE_SIDE) {
            if (x > 0 || y > 0) glFlush();
            glScissor(x, y, TILE_SIDE, TILE_SIDE);
            glDrawArrays(GL_TRIANGLES, 0, 3);
        }
    glDisable(GL_SCISSOR_TEST);
}

// llvmpipe makes a second version of a shader that simply overwrites its pixels. It does not see that the
// default logical operation does just that.
void target_fill_heavy(const Target *target, GLuint program) {
    glEnable(GL_COLOR_LOGIC_OP);
    target_fill(target, program);
    glDisable(GL_COLOR_LOGIC_OP);
}
