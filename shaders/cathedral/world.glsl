// The shape of everything, in metres. The floor is y = 0, and the nave runs from the camera toward -z.
#include "controls.glsl"
#include "lib/camera.glsl"
#include "lib/operators.glsl"
#include "lib/shapes.glsl"

const int NOTHING = 0, FLOOR = 1, STONE = 2, GLASS = 3, CYAN_SEAM = 4, AMBER_SEAM = 5, ORB = 6;

const vec3 ORB_CENTRE = vec3(0.0, 3.3, -10.0);
const float ORB_RADIUS = stage < STAGE_BAY ? 3.6 : 1.3;

// Piers stand a bay apart, and are numbered from z = 0.
const float BAY = 4.0;
const float FIRST_PIER = stage < STAGE_HALL ? 3.0 : -2.0, LAST_PIER = stage < STAGE_HALL ? 4.0 : 16.0;

// Half-widths, and the heights at which arches spring from their uprights.
const float NAVE_WIDTH = 4.4, NAVE_SPRING = 5.2;
const float ARCADE_WIDTH = 1.35, ARCADE_SPRING = 3.0;
const float CLERESTORY_WIDTH = 1.1, CLERESTORY_SPRING = 7.6, CLERESTORY_SILL = 5.8;
const float WALL = 0.7, AISLE_WIDTH = 1.6, AISLE_MIDDLE = NAVE_WIDTH + WALL + AISLE_WIDTH;
const float OUTER_WALL = AISLE_MIDDLE + AISLE_WIDTH;

const float BASE_HEIGHT = 0.85;
const float SEAM_DEPTH = 0.64; // how far into the nave the seam on each great arch stands
const float PIER_DEPTH = 0.8;  // and nothing stands farther

// The hall winds about the line through the orb, more with distance, and unwinds again.
vec3 untwist(vec3 p) {
    float perMetre = stage < STAGE_HALL ? 0.0 : 0.004 * twist * sin(TAU * loopPhase());
    return vec3(ORB_CENTRE.xy + rotateSlightly(p.xy - ORB_CENTRE.xy, perMetre * p.z), p.z);
}

// Folds the whole hall into a quarter of one bay: x from the middle of the nave, z from the nearest pier.
vec3 fold(vec3 p) { return vec3(abs(p.x), p.y, abs(repeat(-p.z, BAY, FIRST_PIER, LAST_PIER) - cell_offset)); }

// The outlines of the openings, negative inside.

float naveOutline(vec2 p) { return pointedArch(p - vec2(0.0, NAVE_SPRING), NAVE_WIDTH, 0.7); }

float aisleOutline(vec2 p) { return pointedArch(p - vec2(AISLE_MIDDLE, ARCADE_SPRING), AISLE_WIDTH, 1.0); }

float arcadeOutline(vec3 p) { return pointedArch(p.zy - vec2(0.5 * BAY, ARCADE_SPRING), ARCADE_WIDTH, 0.8); }

float clerestoryOutline(vec3 p) {
    float arch = pointedArch(p.zy - vec2(0.5 * BAY, CLERESTORY_SPRING), CLERESTORY_WIDTH, 1.0);
    return intersect(arch, CLERESTORY_SILL - p.y);
}

// A circle drawn in (distance from an outline, distance from a plane) sweeps a moulding along that outline.
// So one circle is both a shaft that rises from the floor and the rib that it becomes overhead.
Surface bay(vec3 p, float seamRadius) {
    float nave = naveOutline(p.xy), aisle = aisleOutline(p.xy);
    float arcade = arcadeOutline(p), clerestory = clerestoryOutline(p);

    // The walls are a skin around the rooms, with the windows cut through it.
    float alcoves = unite(intersect(clerestory, p.x - NAVE_WIDTH), intersect(arcade, p.x - OUTER_WALL));
    float rooms = unite(unite(nave, aisle), alcoves);
    float walls = subtract(rooms - WALL, unite(rooms, unite(arcade, clerestory)));
    float panes = unite(intersect(slab(p.x - NAVE_WIDTH - 0.4, 0.1), clerestory),
                        intersect(slab(p.x - OUTER_WALL - 0.4, 0.1), arcade));

    // Shafts and great arches; ribs that slant away from them to cross mid-bay; rolls around the arcade.
    float shafts = unite(circle(vec2(nave + 0.42, p.z), 0.22), circle(vec2(nave + 0.16, p.z - 0.28), 0.18));
    float slant = 0.9 * (p.z - 0.3 - 0.39 * max(NAVE_WIDTH - p.x, 0.0));
    float crossRibs = circle(vec2(nave + 0.04, slant), 0.13);
    float archivolts = circle(vec2(slab(p.x - NAVE_WIDTH - 0.35, 0.25), arcade), 0.13);
    float piers = unite(shafts, archivolts);

    // Capitals and bases are slices of a fatter pier.
    float capitals = unite(intersect(shafts - 0.1, slab(p.y - NAVE_SPRING, 0.16)),
                           intersect(piers - 0.06, slab(p.y - ARCADE_SPRING, 0.07)));
    float bases = intersect(piers - 0.07, p.y - BASE_HEIGHT);
    float stone = unite(blend(walls, crossRibs, 0.1), unite(unite(piers, capitals), bases));
    if (p.y - 0.55 < stone) // or else the plinths are too far below to matter
        stone = unite(stone, roundedBox(p - vec3(NAVE_WIDTH + 0.1, -1.5, 0.0),
                                        vec3(PIER_DEPTH + 0.1, 2.05, 0.9), 0.06));

    float cyanSeam = circle(vec2(nave + SEAM_DEPTH, p.z), seamRadius);
    float amberSeam = circle(vec2(p.x - NAVE_WIDTH + 0.03, arcade), seamRadius);

    Surface solid = nearer(Surface(stone, STONE), Surface(panes, GLASS));
    if (stage < STAGE_AIR) return solid;
    return nearer(solid, nearer(Surface(cyanSeam, CYAN_SEAM), Surface(amberSeam, AMBER_SEAM)));
}

Surface architecture(vec3 p) {
    float seamRadius = 0.01 + 0.0011 * abs(p.z); // far seams are thicker, or they would fall between pixels
    Surface nearest = bay(fold(untwist(p)), seamRadius);
    float ends = slab(p.z + 0.5 * BAY * (FIRST_PIER + LAST_PIER), 0.5 * BAY * (LAST_PIER - FIRST_PIER) + 0.9);
    return Surface(intersect(nearest.gap, ends), nearest.material);
}

// No architecture is nearer than this, and it costs a small part of architecture() to find out.
float naveClearance(vec3 p) { return -naveOutline(untwist(p).xy) - PIER_DEPTH; }

Surface world(vec3 p) {
    Surface orb = Surface(sphere(p - ORB_CENTRE, ORB_RADIUS), ORB);
    if (stage < STAGE_BAY) return orb;
    Surface hall = Surface(p.y, FLOOR);
    if (naveClearance(p) <= hall.gap) hall = nearer(architecture(p), hall);
    if (stage < STAGE_HALL) return hall;
    return nearer(hall, orb);
}

float distanceToScene(vec3 p) { return world(p).gap; }
