#include "scenes/canyon/flight.h"

#include "shaders/canyon/course.h"

#include <math.h>

// A coordinated turn leans by the sideways acceleration over gravity.
static const double GRAVITY = 20.0;
static const double CAMERA_SHARE_OF_BANK = 0.3;
static const float CAMERA_AIM_AHEAD = 8.0F;

static vec3s moved(vec3s from, vec3s direction, double by) {
    return glms_vec3_add(from, glms_vec3_scale(direction, (float)by));
}

static Pose pose_facing(vec3s position, vec3s forward, vec3s roughly_up) {
    forward = glms_normalize(forward);
    vec3s right = glms_normalize(glms_cross(forward, roughly_up));
    return (Pose){position, right, glms_cross(right, forward), forward};
}

// The path's points at z - 1, z and z + 1, weighed and summed. In float, their second difference would make
// the roll jitter.
static vec3s path_sum(double z, double behind, double here, double ahead) {
    return (vec3s){{
        (float)(behind * CENTRE_LINE(z - 1) + here * CENTRE_LINE(z) + ahead * CENTRE_LINE(z + 1)),
        (float)(behind * FLIGHT_HEIGHT(z - 1) + here * FLIGHT_HEIGHT(z) + ahead * FLIGHT_HEIGHT(z + 1)),
        (float)(ahead - behind),
    }};
}

static Pose pose_on_path(double z, double origin, double speed, double bank) {
    vec3s position = {{(float)CENTRE_LINE(z), (float)FLIGHT_HEIGHT(z), (float)(z - origin)}};
    vec3s forward = glms_normalize(path_sum(z, -1, 0, 1));
    vec3s acceleration = glms_vec3_scale(path_sum(z, 1, -2, 1), (float)(speed * speed));
    vec3s sideways = moved(acceleration, forward, -glms_dot(acceleration, forward));
    return pose_facing(position, forward, moved((vec3s){{0, 1, 0}}, sideways, bank / GRAVITY));
}

Flight flight_of(const FlightPlan *plan) {
    double origin = floor((plan->chase_z - plan->camera_back) * DETAIL_FREQUENCY) / DETAIL_FREQUENCY;
    Pose ship = pose_on_path(plan->ship_z, origin, plan->speed, plan->bank);
    Pose chase = pose_on_path(plan->chase_z, origin, plan->speed, CAMERA_SHARE_OF_BANK * plan->bank);

    vec3s eye =
        moved(moved(chase.position, chase.up, plan->camera_height), chase.forward, -plan->camera_back);
    vec3s aim = moved(ship.position, ship.forward, CAMERA_AIM_AHEAD);
    return (Flight){origin, ship, pose_facing(eye, glms_vec3_sub(aim, eye), chase.up)};
}
