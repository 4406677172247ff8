// Where the fighter and its chase camera are at any time.
#pragma once

#include <cglm/struct.h>

typedef struct {
    double ship_z, chase_z; // how far along the path the ship has come, and the point that the camera follows
    double speed, bank, camera_height, camera_back;
} FlightPlan;

typedef struct {
    vec3s position;
    vec3s right, up, forward; // as seen from inside
} Pose;

typedef struct {
    double origin; // the z that both positions count from: a whole number of the terrain's tiles
    Pose ship, camera;
} Flight;

Flight flight_of(const FlightPlan *plan);
