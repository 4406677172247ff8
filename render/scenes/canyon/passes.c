#include "scenes/canyon/passes.h"

#include "base/controls_glsl.h"
#include "shaders/canyon/course.h"

Program *canyon_pass_compile(Device *device, const Choices *choices, Builtin shader, bool mapped) {
    g_autoptr(GString) preamble = g_string_new(NULL);
    g_string_printf(preamble, "const bool MAPPED = %s;\n", mapped ? "true" : "false");
    controls_glsl_append(preamble, choices);
    if (shader.preamble) g_string_append(preamble, shader.preamble);
    shader.preamble = preamble->str;
    return program_builtin(device, shader);
}

static void set_pose(Program *program, const char *position, const char *axes, const Pose *pose, vec3s side) {
    program_set(program, position, pose->position.x, pose->position.y, pose->position.z);
    program_set(program, axes, side.x, side.y, side.z, pose->up.x, pose->up.y, pose->up.z, pose->forward.x,
                pose->forward.y, pose->forward.z);
}

static void set_parameters(Program *program, Values values) {
    const GPtrArray *parameters = values.choices->controls->parameters;
    for (guint i = 0; i < parameters->len; i++) {
        const Parameter *parameter = parameters->pdata[i];
        double value[MOST_COMPONENTS];
        values_get(values, parameter, value);
        program_set_all(program, parameter->identifier, value);
    }
}

void canyon_pass_prepare(Program *program, const World *world, Size size) {
    const Pose *camera = &world->flight.camera, *ship = &world->flight.ship;
    vec3s to_sun = world->flight.to_sun;
    const double beat_seconds = 60.0 / BEATS_PER_MINUTE;
    double seconds = shot_seconds(world->shot);
    set_parameters(program, world->shot->values);
    land_bind(world->land, world->flight.origin, program);
    program_set(program, "size", size.width, size.height);
    program_set(program, "jitter", world->shot->offset_x, world->shot->offset_y);
    program_set(program, "sampleIndex", world->shot->sample);
    program_set(program, "time", remainder(seconds, TIME_PERIOD));
    program_set(program, "sinceBeat", seconds - beat_seconds * floor(seconds / beat_seconds + 1e-9));
    program_set(program, "toSun", to_sun.x, to_sun.y, to_sun.z);
    set_pose(program, "eye", "cameraAxes", camera, camera->right);
    set_pose(program, "shipPosition", "shipAxes", ship, glms_vec3_negate(ship->right));
}
