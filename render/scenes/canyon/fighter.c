#include "scenes/canyon/fighter.h"

#include "scenes/canyon/fighter_mesh.h"

static void add_attribute(GLuint vertex_array, GLuint location, int floats, size_t offset) {
    glEnableVertexArrayAttrib(vertex_array, location);
    glVertexArrayAttribFormat(vertex_array, location, floats, GL_FLOAT, GL_FALSE, offset);
    glVertexArrayAttribBinding(vertex_array, location, 0);
}

bool fighter_create(Fighter *fighter, Size size) {
    g_autoptr(GArray) mesh = fighter_mesh();
    *fighter = (Fighter){.vertex_count = (int)mesh->len, .canvas.size = size};
    glCreateBuffers(1, &fighter->vertices);
    glNamedBufferStorage(fighter->vertices, mesh->len * sizeof(FighterVertex), mesh->data, 0);
    glCreateVertexArrays(1, &fighter->vertex_array);
    glVertexArrayVertexBuffer(fighter->vertex_array, 0, fighter->vertices, 0, sizeof(FighterVertex));
    add_attribute(fighter->vertex_array, 0, 3, offsetof(FighterVertex, position));
    add_attribute(fighter->vertex_array, 1, 2, offsetof(FighterVertex, material));

    glCreateFramebuffers(1, &fighter->canvas.framebuffer);
    return target_add_depth(&fighter->canvas);
}

void fighter_destroy(Fighter *fighter) {
    if (!fighter->vertices) return;
    glDeleteBuffers(1, &fighter->vertices);
    glDeleteVertexArrays(1, &fighter->vertex_array);
    target_destroy(&fighter->canvas);
}

void fighter_draw(const Fighter *fighter, GLuint program, GLuint rock_depth, const Target *target) {
    glNamedFramebufferTexture(fighter->canvas.framebuffer, GL_COLOR_ATTACHMENT0, target->colour, 0);
    target_bind(&fighter->canvas);
    glClear(GL_DEPTH_BUFFER_BIT);

    GLint usual_vertex_array;
    glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &usual_vertex_array);
    glBindVertexArray(fighter->vertex_array);
    glBindTextureUnit(0, rock_depth);
    glUseProgram(program);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);
    glDrawArrays(GL_TRIANGLES, 0, fighter->vertex_count);
    glDisable(GL_DEPTH_TEST);
    glBindVertexArray(usual_vertex_array);
}
