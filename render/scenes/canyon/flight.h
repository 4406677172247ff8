// Where the fighter, its camera and the sun are at any time.
#pragma once

#include <cglm/struct.h>

typedef struct {
    double ship_z, chase_z; // how far along the path the ship has come, and the point that the camera follows
    double speed, bank, camera_height, camera_back;
    double camera_orbit, camera_pitch, sun_elevation, sun_azimuth; // in degrees
} FlightPlan;

typedef struct {
    vec3s position;
    vec3s right, up, forward; // as seen from inside
} Pose;

typedef struct {
    double origin;     // the z that both positions count from: a whole number of the terrain's tiles
    Pose ship, camera; // the camera is never in the rock
    vec3s to_sun;
} Flight;

Flight flight_of(const FlightPlan *plan);
