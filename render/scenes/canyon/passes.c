#include "scenes/canyon/passes.h"

#include "device/program.h"
#include "scenes/canyon/land.h"
#include "shaders/canyon/course.h"

GLuint pass_compile(Device *gpu, const Controls *controls, const char *name, bool mapped) {
    g_autoptr(GString) preamble = g_string_new(NULL);
    g_string_printf(preamble, "const bool MAPPED = %s;\n", mapped ? "true" : "false");
    append_declarations(preamble, controls);
    return program_builtin(gpu, name, preamble->str);
}

GLuint pass_aimed(GLuint program, const Moment *moment, Size size) {
    const Pose *camera = &moment->flight.camera, *ship = &moment->flight.ship;
    const double beat_seconds = 60.0 / BEATS_PER_MINUTE;
    uniform_parameters(program, moment->controls);
    uniform_origin(program, moment->flight.origin);
    uniform_vec2(program, "size", size.width, size.height);
    uniform_vec2(program, "jitter", moment->shot->offset_x, moment->shot->offset_y);
    uniform_int(program, "sampleIndex", moment->shot->sample);
    uniform_float(program, "time", remainder(moment->seconds, TIME_PERIOD));
    uniform_float(program, "sinceBeat",
                  moment->seconds - beat_seconds * floor(moment->seconds / beat_seconds + 1e-9));
    uniform_vec3(program, "eye", camera->position);
    uniform_mat3(program, "cameraAxes", (mat3s){.col = {camera->right, camera->up, camera->forward}});
    uniform_vec3(program, "shipPosition", ship->position);
    uniform_mat3(program, "shipAxes",
                 (mat3s){.col = {glms_vec3_negate(ship->right), ship->up, ship->forward}});
    return program;
}
