#include "scenes/canyon/fighter_mesh.h"

#include "shaders/canyon/course.h"

enum { MOST_SECTIONS = 10 };

// Every part is a loft: a skin over a row of cross-sections, each a stretched regular polygon.
typedef struct {
    float x, y, z;
    float half_width, half_height;
    int material; // of the skin that leads up to this section
    float heat;
} Section;

// Bodies run along z. Wings run along x and fins along y; the width of both is their chord.
typedef enum { BODY, WING, FIN } Lie;

typedef struct {
    Lie lie;
    int sides;
    Section sections[MOST_SECTIONS + 1]; // until one of all zeros; parts off the middle are mirrored
} Part;

// clang-format off
static const Part parts[] = {
    // The fuselage, with a sharp chine down each side.
    {BODY, 6, {{0, -0.07F,  2.30F, 0.00F, 0.00F, HULL, 0},
               {0, -0.05F,  1.95F, 0.13F, 0.08F, METAL, 0},
               {0, -0.01F,  1.10F, 0.34F, 0.23F, HULL, 0},
               {0,  0.03F,  0.10F, 0.56F, 0.37F, HULL, 0},
               {0,  0.04F, -0.80F, 0.64F, 0.42F, HULL, 0},
               {0,  0.01F, -1.55F, 0.50F, 0.36F, HULL, 0},
               {0,  0.00F, -1.60F, 0.00F, 0.00F, METAL, 0}}},
    // The canopy, running back into the spine.
    {BODY, 8, {{0, 0.12F,  1.50F, 0.00F, 0.00F, GLASS, 0},
               {0, 0.21F,  1.10F, 0.17F, 0.19F, GLASS, 0},
               {0, 0.30F,  0.55F, 0.25F, 0.30F, GLASS, 0},
               {0, 0.32F,  0.00F, 0.23F, 0.27F, GLASS, 0},
               {0, 0.32F, -0.35F, 0.17F, 0.19F, GLASS, 0},
               {0, 0.30F, -1.30F, 0.00F, 0.00F, HULL, 0}}},
    // The main nozzle.
    {BODY, 12, {{0, 0, -1.45F, 0.29F, 0.29F, METAL, 0},
                {0, 0, -1.70F, 0.34F, 0.32F, METAL, 0},
                {0, 0, -2.00F, 0.29F, 0.27F, METAL, 0},
                {0, 0, -2.00F, 0.24F, 0.22F, METAL, 0},
                {0, 0, -1.88F, 0.20F, 0.18F, ENGINE, 0.4F},
                {0, 0, -1.88F, 0.09F, 0.08F, ENGINE, 1},
                {0, 0, -1.92F, 0.00F, 0.00F, ENGINE, 1}}},
    // An engine pod, from the spike in its intake to its nozzle.
    {BODY, 10, {{1.02F, -0.10F,  0.55F, 0.00F, 0.00F, METAL, 0},
                {1.02F, -0.10F,  0.15F, 0.13F, 0.13F, METAL, 0},
                {1.02F, -0.10F,  0.30F, 0.22F, 0.22F, METAL, 0},
                {1.02F, -0.10F,  0.05F, 0.27F, 0.27F, PAINT, 0},
                {1.02F, -0.10F, -1.35F, 0.29F, 0.29F, HULL, 0},
                {1.02F, -0.10F, -1.80F, 0.22F, 0.22F, METAL, 0},
                {1.02F, -0.10F, -1.80F, 0.17F, 0.17F, METAL, 0},
                {1.02F, -0.10F, -1.72F, 0.14F, 0.14F, ENGINE, 0.4F},
                {1.02F, -0.10F, -1.72F, 0.06F, 0.06F, ENGINE, 1},
                {1.02F, -0.10F, -1.75F, 0.00F, 0.00F, ENGINE, 1}}},
    // A gull wing: up over the pod, then swept back and down, with a red band near the tip.
    {WING, 4, {{0.35F,  0.02F, -0.30F, 1.30F, 0.16F, HULL, 0},
               {1.10F,  0.10F, -0.70F, 0.85F, 0.14F, HULL, 0},
               {1.90F, -0.10F, -1.08F, 0.54F, 0.09F, HULL, 0},
               {2.15F, -0.17F, -1.20F, 0.44F, 0.07F, PAINT, 0},
               {2.50F, -0.26F, -1.36F, 0.31F, 0.05F, HULL, 0}}},
    // The cannon on the wing's tip, with the navigation light at its tail.
    {BODY, 6, {{2.51F, -0.26F,  0.00F, 0.00F, 0.00F, METAL, 0},
               {2.51F, -0.26F, -0.05F, 0.03F, 0.03F, METAL, 0},
               {2.51F, -0.26F, -0.75F, 0.03F, 0.03F, METAL, 0},
               {2.51F, -0.26F, -0.95F, 0.09F, 0.09F, HULL, 0},
               {2.51F, -0.26F, -1.68F, 0.09F, 0.09F, HULL, 0},
               {2.51F, -0.26F, -1.80F, 0.07F, 0.07F, NAV_LIGHT, 0},
               {2.51F, -0.26F, -1.86F, 0.00F, 0.00F, NAV_LIGHT, 0}}},
    // A canard.
    {WING, 4, {{0.20F, 0.00F, 1.10F, 0.38F, 0.05F, HULL, 0},
               {0.85F, 0.07F, 0.70F, 0.12F, 0.02F, HULL, 0},
               {0.90F, 0.08F, 0.62F, 0.00F, 0.00F, PAINT, 0}}},
    // A fin, canted outward.
    {FIN, 4, {{0.42F, 0.15F, -1.00F, 0.66F, 0.10F, HULL, 0},
              {0.77F, 0.85F, -1.52F, 0.35F, 0.06F, HULL, 0},
              {0.92F, 1.15F, -1.75F, 0.22F, 0.04F, PAINT, 0},
              {0.94F, 1.19F, -1.90F, 0.00F, 0.00F, PAINT, 0}}},
};
// clang-format on

static vec3s corner_position(const Part *part, const Section *section, int corner) {
    float angle = 2 * GLM_PIf * (float)(corner % part->sides) / (float)part->sides;
    float wide = section->half_width * cosf(angle), high = section->half_height * sinf(angle);
    const vec3s offsets[] = {
        [BODY] = {{wide, high, 0}}, [WING] = {{0, high, wide}}, [FIN] = {{high, 0, wide}}};
    return glms_vec3_add((vec3s){{section->x, section->y, section->z}}, offsets[part->lie]);
}

// `mirror` is 1 for the part as written, and -1 for its twin to starboard.
static void add_part(GArray *vertices, const Part *part, float mirror) {
    static const struct { int section, corner; } quad[] = {{-1, 0}, {-1, 1}, {0, 1}, {-1, 0}, {0, 1}, {0, 0}};

    for (const Section *section = part->sections + 1; section->z != 0 || section->y != 0; section++)
        for (int side = 0; side < part->sides; side++)
            for (size_t i = 0; i < G_N_ELEMENTS(quad); i++) {
                const Section *at = section + quad[i].section;
                FighterVertex vertex = {corner_position(part, at, side + quad[i].corner),
                                        (float)section->material, at->heat};
                vertex.position.x *= mirror;
                g_array_append_val(vertices, vertex);
            }
}

GArray *fighter_mesh(void) {
    GArray *vertices = g_array_new(false, false, sizeof(FighterVertex));
    for (const Part *part = parts; part < parts + G_N_ELEMENTS(parts); part++) {
        add_part(vertices, part, 1);
        if (part->sections[0].x != 0) add_part(vertices, part, -1);
    }
    return vertices;
}
