#include "scenes/canyon/terrain.h"

// The map serves a camera down in the canyon. From above the second ledge it is too small, and too coarse for
// level rock in such a low sun.
static const float HIGHEST_MAPPED_CAMERA = 26;

bool terrain_create(Terrain *terrain, Size size) {
    *terrain = (Terrain){.mapped.mapped = true};
    glCreateQueries(GL_SAMPLES_PASSED, 1, &terrain->pixels_drawn);
    return target_create(&terrain->marches, GL_RGBA32F, (Size){size.width, (size.height + 1) / 2}) &&
           target_create(&terrain->picture, GL_RGBA16F, size) && target_add_depth(&terrain->picture);
}

void terrain_destroy(Terrain *terrain) {
    if (terrain->pixels_drawn) glDeleteQueries(1, &terrain->pixels_drawn);
    target_destroy(&terrain->marches);
    target_destroy(&terrain->picture);
}

static bool compile(Tracer *tracer, const Moment *moment) {
    return (tracer->march =
                pass_compile(moment->gpu, moment->controls, "canyon/march.frag", tracer->mapped)) &&
           (tracer->shade =
                pass_compile(moment->gpu, moment->controls, "canyon/terrain.frag", tracer->mapped));
}

// Marches and then shades, counting the pixels drawn. With the map, a pixel whose ray strays off it is left
// clear. Without, only clear pixels are drawn.
static bool trace(const Terrain *terrain, Tracer *tracer, const Moment *moment) {
    const Target *picture = &terrain->picture;
    if (!tracer->shade && !compile(tracer, moment)) return false;
    target_fill_heavy(&terrain->marches, pass_aimed(tracer->march, moment, picture->size));

    glBindImageTexture(0, terrain->marches.colour, 0, GL_FALSE, 0, GL_READ_ONLY, GL_RGBA32F);
    glBindTextureUnit(0, tracer->mapped ? 0 : picture->colour);
    glTextureBarrier();
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    glBeginQuery(GL_SAMPLES_PASSED, terrain->pixels_drawn);
    target_fill(picture, pass_aimed(tracer->shade, moment, picture->size));
    glEndQuery(GL_SAMPLES_PASSED);
    glDisable(GL_DEPTH_TEST);
    return true;
}

bool terrain_draw(Terrain *terrain, const Moment *moment) {
    glClearNamedFramebufferfv(terrain->picture.framebuffer, GL_COLOR, 0, (float[4]){0});
    if (moment->flight.camera.position.y <= HIGHEST_MAPPED_CAMERA) {
        if (!trace(terrain, &terrain->mapped, moment)) return false;
        GLint drawn;
        glGetQueryObjectiv(terrain->pixels_drawn, GL_QUERY_RESULT, &drawn);
        if (drawn == size_pixels(terrain->picture.size) || gpu_is_rehearsing()) return true;
    }
    return trace(terrain, &terrain->exact, moment);
}
