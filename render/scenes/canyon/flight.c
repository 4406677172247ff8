#include "scenes/canyon/flight.h"

#include "shaders/canyon/course.h"

#include <math.h>

// A coordinated turn leans by the sideways acceleration over gravity.
static const double GRAVITY = 20.0;
static const double CAMERA_SHARE_OF_BANK = 0.3;
static const float CAMERA_AIM_AHEAD = 8.0F;
static const vec3s UPRIGHT = {{0, 1, 0}};
static const double RADIANS = GLM_PI / 180;

// The camera keeps the first from any rock, starts to slow the second before that, and is free the third above the rim.
static const float CAMERA_MARGIN = 1, CAMERA_EASING = 2, RELEASE_HEIGHT = 8;

// How far the rays of the camera, and those to the sun, usually go.
static const double VIEW_REACH = 500, SHADOW_REACH = 200;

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
    return pose_facing(position, forward, moved(UPRIGHT, sideways, bank / GRAVITY));
}

static double smooth_step(double from, double to, double x) {
    double share = fmin(fmax((x - from) / (to - from), 0), 1);
    return share * share * (3 - 2 * share);
}

// How far from the centre line there is surely no rock. The real wall is a staircase, and this slope stays inside it.
static double room_at(double y, double z) {
    double ledges_below = fmax(LEDGES * (y - CAMERA_MARGIN) / HIGHEST_ROCK - 1, 0);
    double half_widths = WALL_FOOT + (WALL_RIM - WALL_FOOT) * (ledges_below + TREAD) / LEDGES;
    return half_widths * HALF_WIDTH(z) - WALL_BULGE - CAMERA_MARGIN;
}

// Eases the eye toward the centre line as it nears a wall, and lets go once it is over the rim.
static vec3s clear_of_rock(vec3s eye, double origin) {
    eye.y = fmaxf(eye.y, HIGHEST_SAND + CAMERA_MARGIN);
    double z = eye.z + origin, aside = eye.x - CENTRE_LINE(z);
    double excess = fabs(aside) - (room_at(eye.y, z) - CAMERA_EASING);
    if (excess <= 0) return eye;
    double pull = excess - CAMERA_EASING * tanh(excess / CAMERA_EASING);
    pull *= 1 - smooth_step(0, RELEASE_HEIGHT, eye.y - HIGHEST_ROCK - CAMERA_MARGIN);
    eye.x -= (float)copysign(pull, aside);
    return eye;
}

static vec3s turned(vec3s direction, double degrees, vec3s axis) {
    return degrees == 0 ? direction
                        : glms_vec3_rotate(direction, glm_rad((float)remainder(degrees, 360)), axis);
}

static vec3s orbited(vec3s point, vec3s centre, double degrees) {
    vec3s offset = glms_vec3_sub(point, centre);
    return glms_vec3_add(point, glms_vec3_sub(turned(offset, degrees, UPRIGHT), offset));
}

// The camera swings about the ship together with the point that it aims at, so the ship keeps its place in the frame.
static Pose camera_pose(const FlightPlan *plan, const Pose *ship, const Pose *chase, double origin) {
    vec3s eye =
        moved(moved(chase->position, chase->up, plan->camera_height), chase->forward, -plan->camera_back);
    vec3s aim = moved(ship->position, ship->forward, CAMERA_AIM_AHEAD);
    eye = clear_of_rock(orbited(eye, ship->position, plan->camera_orbit), origin);
    aim = orbited(aim, ship->position, plan->camera_orbit);
    Pose camera = pose_facing(eye, glms_vec3_sub(aim, eye), turned(chase->up, plan->camera_orbit, UPRIGHT));
    camera.forward = turned(camera.forward, plan->camera_pitch, camera.right);
    camera.up = turned(camera.up, plan->camera_pitch, camera.right);
    return camera;
}

static Flight flight_from(const FlightPlan *plan, double z) {
    double origin = floor(z * DETAIL_FREQUENCY) / DETAIL_FREQUENCY;
    Pose ship = pose_on_path(plan->ship_z, origin, plan->speed, plan->bank);
    Pose chase = pose_on_path(plan->chase_z, origin, plan->speed, CAMERA_SHARE_OF_BANK * plan->bank);
    double elevation = plan->sun_elevation * RADIANS, azimuth = plan->sun_azimuth * RADIANS;
    return (Flight){
        .origin = origin,
        .ship = ship,
        .camera = camera_pose(plan, &ship, &chase, origin),
        .to_sun = {{(float)(-sin(azimuth) * cos(elevation)), (float)sin(elevation),
                    (float)(cos(azimuth) * cos(elevation))}},
    };
}

// The height map starts at the origin, so that moves back as far as the camera and the shadows look back.
Flight flight_of(const FlightPlan *plan) {
    double rear = plan->chase_z - plan->camera_back;
    Flight flight = flight_from(plan, rear);
    double behind = VIEW_REACH * smooth_step(0.5, -1, flight.camera.forward.z) +
                    SHADOW_REACH * fmaxf(-flight.to_sun.z, 0);
    return behind > 0 ? flight_from(plan, fmin(rear, flight.origin + flight.camera.position.z - behind))
                      : flight;
}
