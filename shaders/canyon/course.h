// What the host and the shaders must agree on, in the common subset of C and GLSL.
// x runs across the canyon, y up and z along the flight.
#ifndef COURSE_H
#define COURSE_H

#define CENTRE_LINE(z) (40.0 * sin(0.006 * (z)) + 18.0 * sin(0.017 * (z) + 1.0))
#define HALF_WIDTH(z) (28.0 + 8.0 * sin(0.011 * (z) + 2.0))
#define FLIGHT_HEIGHT(z) (9.0 + 1.5 * sin(0.021 * (z)))

// Each wall climbs in ledges from its foot to its rim, which are so many half-widths from the centre line.
#define WALL_FOOT 0.35
#define WALL_RIM 1.25
#define LEDGES 5.0
#define TREAD 0.55 // the share of a ledge that is flat

// The most that the noise makes of each, rounded up.
#define HIGHEST_ROCK 81.2
#define HIGHEST_SAND 1.1
#define WALL_BULGE 3.7

// Shaders see z from an origin that moves along with the camera, so floats stay precise on a flight of any
// length. The host wraps that origin, and the time, to the periods after which all that uses them repeats.
#define COURSE_PERIOD 6283.185307179586 // of the three curves above
#define NOISE_PERIOD 10000.0            // of every read of the noise
#define TIME_PERIOD 500.0               // of the wind and the fighter's lights

#define NEAR_PLANE 0.1
#define FAR_PLANE 3000.0

#define NOISE_SIDE 128
// Tiles of the noise, per unit, in the read that gives the terrain its detail. The origin moves by whole tiles.
#define DETAIL_FREQUENCY 0.013

// The height map (see map.glsl), in cells: how far it reaches to -x and behind the origin, and its size.
#define MAP_LEFT 320
#define MAP_BEHIND 32
#define MAP_WIDTH 576
#define MAP_LENGTH 1504

// Pixels between the rays that are sent ahead: see march.frag.
#define SCOUT_SPACING 4

// The fighter's materials.
#define HULL 0
#define PAINT 1
#define METAL 2
#define GLASS 3
#define ENGINE 4
#define NAV_LIGHT 5

#endif
