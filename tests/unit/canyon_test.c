// Runs the canyon's own GLSL on both engines. Expected values were worked out from the article's formulas
// in double precision, apart from this code.
#include "unit.h"

#include "base/controls_glsl.h"
#include "device/draw.h"
#include "film/film.h"
#include "glsl/translate.h"
#include "scenes/canyon/fighter.h"
#include "scenes/canyon/land.h"
#include "scenes/canyon/terrain.h"
#include "scenes/catalogue.h"
#include "shaders/canyon/course.h"

static Device *device;
static Scene *scene;
static Land land;

static int set_up(int kind) {
    device = device_open(kind);
    scene = scene_open(&(SceneRequest){"canyon", .choices.quality = QUALITY_UNCHOSEN});
    return device && scene && land_create(&land, device) && land_move(&land, 0) ? 0 : (int)failure_report();
}

static int set_up_software(void **state G_GNUC_UNUSED) { return set_up(DEVICE_SOFTWARE); }
static int set_up_native(void **state G_GNUC_UNUSED) { return set_up(DEVICE_NATIVE); }

static int tear_down(void **state G_GNUC_UNUSED) {
    land_destroy(&land);
    scene_free(scene);
    device_close(device);
    return 0;
}

// The default parameters, a ship at `ship` with the world's axes, and an eye at the origin.
static World world_with(vec3s ship) {
    static Shot shot;
    shot = scene_shot(scene, (Shot){.time = rational(0, 1)});
    Pose camera = {.right = {{-1, 0, 0}}, .up = {{0, 1, 0}}, .forward = {{0, 0, 1}}};
    World world = {.land = &land, .shot = &shot, .flight = {.camera = camera, .ship = camera}};
    world.flight.ship.position = ship;
    world.flight.to_sun = glms_normalize((vec3s){{-0.5F, 0.18F, 0.85F}});
    return world;
}

// `expression` is a vec4's arguments.
static void assert_glsl(const char *expression, vec4s expected, double tolerance) {
    g_autoptr(GString) preamble = g_string_new("#version 450\nconst bool MAPPED = true;\n");
    controls_glsl_append(preamble, scene->choices);
    g_autoptr(Source) source = source_new();
    g_autofree char *body =
        g_strdup_printf("out vec4 result; void main() { result = vec4(%s); }", expression);
    source_add_text(source, "preamble", preamble->str);
    assert_true(source_add_builtin(source, "canyon/rock.glsl") &&
                source_add_builtin(source, "canyon/air.glsl") &&
                source_add_builtin(source, "lib/colour.glsl"));
    source_add_text(source, "test", body);
    g_autoptr(Source) glsl = glsl_expand(source);
    g_autoptr(Program) program = program_new(device, (Stages){.fragment = glsl});
    assert_int_equal(failure_report(), STATUS_OK);
    World world = world_with((vec3s){{0, 0, 0}});
    canyon_pass_prepare(program, &world, (Size){1, 1});

    g_autoptr(Texture) target =
        texture_new(device, (TextureLayout){.format = TEXELS_RGBA32F, .size = {1, 1}});
    vec4s actual;
    assert_true(draw_run((Draw){.program = program, .target = target}));
    assert_true(texture_read(target, actual.raw));
    for (int i = 0; i < 4; i++) assert_near(actual.raw[i], expected.raw[i], tolerance);
}

static void the_hash_is_pcg(void **state G_GNUC_UNUSED) {
    assert_glsl("pcg(0u) == 129708002u, pcg(1u) == 2831084092u, random(uvec3(1, 2, 3)), 0",
                (vec4s){{1, 1, 0.89588362F, 0}}, 1e-6);
}

static void the_noise_has_its_values_and_tiles(void **state G_GNUC_UNUSED) {
    assert_glsl("255 * vec4(noise(vec3(5.5, 77.5, 9.5) / 128), billows(ivec3(5, 77, 9)),"
                "           noise(vec3(0.5, -0.5, 255.5) / 128), billows(ivec3(0, -1, 255)))",
                (vec4s){{140, 71, 104, 152}}, 1e-3);
    assert_glsl("noise(vec3(0.2, -0.7, 0.83))", glms_vec4_broadcast(0.69992392F), 1e-5);
}

static void terraces_are_flat_and_then_steep(void **state G_GNUC_UNUSED) {
    assert_glsl("terrace(0), terrace(1.55), terrace(1.775), terrace(5.5)", (vec4s){{0, 1, 1.5F, 5}}, 1e-6);
}

static void the_height_is_right_with_and_without_the_map(void **state G_GNUC_UNUSED) {
    const vec4s floor_cliff_ledge_mesa = {{0.070605F, 7.935347F, 27.435978F, 73.274670F}};
    assert_glsl(
        "exactHeight(vec2(15, 0)), exactHeight(vec2(33, 2)), exactHeight(vec2(43, 0)), exactHeight(vec2(-80, 40))",
        floor_cliff_ledge_mesa, 1e-3);
    assert_glsl("height(vec2(15, 0)), height(vec2(33, 2)), height(vec2(43, 0)), height(vec2(-80, 40))",
                floor_cliff_ledge_mesa, 2e-2);
}

// The camera relies on these to keep out of the rock.
static void the_land_stays_within_its_bounds(void **state G_GNUC_UNUSED) {
    g_autofree vec4s *slices = g_new(vec4s, (size_t)NOISE_SIDE * NOISE_SIDE);
    assert_true(texture_read(land.noise_slices, slices));
    vec4s high = slices[0];
    for (int i = 0; i < NOISE_SIDE * NOISE_SIDE; i++) high = glms_vec4_maxv(high, slices[i]);
    assert_true(70 + 40 * (high.x - 0.5) + 12 * (high.w - 0.5) <= HIGHEST_ROCK);
    assert_true(2.5 * (high.y - 0.5) <= HIGHEST_SAND);
    assert_true(10 * (high.z - 0.5) <= WALL_BULGE);
}

static void dust_scatters_forward(void **state G_GNUC_UNUSED) {
    assert_glsl(
        "henyeyGreenstein(1, 0.6), henyeyGreenstein(0, 0.6), henyeyGreenstein(-1, 0.6), henyeyGreenstein(1, 0)",
        (vec4s){{10, 0.403526F, 0.15625F, 1}}, 1e-4);
}

static void depth_runs_from_the_near_plane_to_the_far(void **state G_GNUC_UNUSED) {
    assert_glsl(
        "depthOf(vec3(0, 0, 0.1)), depthOf(vec3(3, 2, 10)), depthOf(vec3(0, 0, 100)), depthOf(vec3(0, 0, 3000))",
        (vec4s){{0, 0.990033F, 0.999033F, 1}}, 1e-6);
}

static void the_ship_shades_only_what_is_behind_it(void **state G_GNUC_UNUSED) {
    assert_glsl("shipShadow(-40 * toSun), shipShadow(40 * toSun), shipShadow(-40 * toSun + vec3(0, 2, 0)), 0",
                (vec4s){{0.25F, 1, 1, 0}}, 1e-6);
}

static void the_grade_follows_aces_and_srgb(void **state G_GNUC_UNUSED) {
    assert_glsl("toneMapAces(vec3(0.18, 1, 100)), encodeSrgb(vec3(0.5)).r",
                (vec4s){{0.266899F, 0.803797F, 1, 0.735357F}}, 1e-4);
}

static void nearer_rock_hides_the_fighter(void **state G_GNUC_UNUSED) {
    enum { SIDE = 64 };
    const Size size = {SIDE, SIDE};
    const float rock_at_5_then_at_20[] = {0.980033F, 0.995033F};
    g_autoptr(Texture) rock_depth =
        texture_new(device, (TextureLayout){.format = TEXELS_DEPTH, .size = {2, 1}});
    texture_write(rock_depth, 0, (Texels){.format = TEXELS_DEPTH, .first_row = rock_at_5_then_at_20});

    g_autoptr(Texture) target = texture_new(device, (TextureLayout){.format = TEXELS_RGBA8, .size = size});
    texture_clear(target, (float[4]){0});
    Fighter fighter;
    World world = world_with((vec3s){{0, -1, 10}});
    fighter_create(&fighter);
    assert_true(fighter_draw(&fighter, &world, rock_depth, target));

    uint8_t pixels[SIDE][SIDE][4];
    assert_true(texture_read(target, pixels));
    int drawn[2] = {0};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) drawn[x >= SIDE / 2] += pixels[y][x][3] > 0;
    assert_int_equal(drawn[0], 0);
    assert_in_range(drawn[1], 50, 300);
    fighter_destroy(&fighter);
}

// One NaN from a sliver of a triangle would bloom into a blot.
static void the_fighter_has_no_broken_pixel_all_along_the_flight(void **state G_GNUC_UNUSED) {
    g_autoptr(GPtrArray) settings = g_ptr_array_new();
    static const char *const close_up[] = {"focal=5", "camera-height=4", "scale=0.05", "bloom=0"};
    for (size_t i = 0; i < G_N_ELEMENTS(close_up); i++) g_ptr_array_add(settings, (char *)close_up[i]);
    g_autoptr(Scene) chase =
        scene_open(&(SceneRequest){"canyon", .choices = {.settings = settings, .quality = QUALITY_UNCHOSEN}});
    Film *film = film_new(device, chase, (Size){200, 112}, PIXELS_LINEAR);
    int broken = 0;
    for (int number = 0; number < 692; number += 5) {
        g_autoptr(Frame) frame = film_expose(film, rational(number, 30), rational(30, 1));
        const float *light = (const float *)frame->memory;
        for (int64_t i = 0; i < 4 * size_pixels(frame->size); i++)
            broken += !(light[i] >= 0 && light[i] < 1000);
    }
    film_free(film);
    assert_int_equal(broken, 0);
}

static Choices *choose(const Scene *canyon, const char *settings) {
    g_auto(GStrv) words = g_strsplit(settings, " ", -1);
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    for (char **word = words; *word; word++) g_ptr_array_add(list, *word);
    return choices_new(canyon->controls, &(ChoiceRequest){.settings = list, .quality = QUALITY_UNCHOSEN});
}

// Draws a frame with each list of settings in turn, on one film, and returns the last.
static Frame *draw_in_turn(const char *const *settings) {
    g_autoptr(Scene) canyon =
        scene_open(&(SceneRequest){.name = "canyon", .choices.quality = QUALITY_UNCHOSEN});
    Film *film = NULL;
    Frame *frame = NULL;
    for (; *settings; settings++) {
        choices_free(canyon->choices);
        assert_non_null(canyon->choices = choose(canyon, *settings));
        if (!film) film = film_new(device, canyon, (Size){64, 36}, PIXELS_8);
        frame_free(frame);
        assert_non_null(frame = film_expose(film, rational(2, 1), rational(30, 1)));
    }
    film_free(film);
    return frame;
}

static void values_may_change_after_the_start(void **state G_GNUC_UNUSED) {
    const char *before = "fighter=0 bloom=0 lag=2 camera-back=200";
    const char *after = "bloom=1 fringe=5 grain=0.2 exposure=2 vignette=1 sun=5 speed=30";
    g_autoptr(Frame) changed = draw_in_turn((const char *[]){before, after, NULL});
    g_autoptr(Frame) fresh = draw_in_turn((const char *[]){after, NULL});
    assert_memory_equal(changed->memory, fresh->memory, size_pixels(fresh->size) * pixel_bytes(PIXELS_8));
}

enum { TRACED_SIDE = 96 };

static vec4s *trace_terrain(const World *world, bool mapped) {
    Terrain terrain;
    vec4s *light = g_new(vec4s, (size_t)TRACED_SIDE * TRACED_SIDE);
    assert_true(terrain_create(&terrain, device, (Size){TRACED_SIDE, TRACED_SIDE}));
    terrain.mapped.mapped = mapped;
    texture_clear(terrain.colour, (float[4]){0});
    assert_true(terrain_draw(&terrain, world) && texture_read(terrain.colour, light));
    terrain_destroy(&terrain);
    return light;
}

// The origin is just behind the camera, so most of what is seen or casts a shadow is off the map.
static void the_finer_effects_notice_the_edge_of_the_map(void **state G_GNUC_UNUSED) {
    g_autoptr(Choices) choices =
        choose(scene, "clean-shadows=1 bounce=1 relief=1 ripples=1 dust=2 focal=0.3");
    World world = world_with((vec3s){{15, 9, 20}});
    world.shot = &(Shot){.time = rational(0, 1), .values = values_frozen(choices)};
    world.flight.camera =
        (Pose){.position = {{25, 9, 30}}, .right = {{0, 0, 1}}, .up = {{0, 1, 0}}, .forward = {{1, 0, 0}}};
    world.flight.to_sun = glms_normalize((vec3s){{-0.2F, 0.12F, -1}});
    g_autofree vec4s *mapped = trace_terrain(&world, true), *exact = trace_terrain(&world, false);
    int off = 0;
    for (int i = 0; i < TRACED_SIDE * TRACED_SIDE; i++)
        off += glms_vec4_distance(mapped[i], exact[i]) > 0.02F;
    assert_in_range(off, 0, TRACED_SIDE * TRACED_SIDE / 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_is_pcg),
        cmocka_unit_test(the_noise_has_its_values_and_tiles),
        cmocka_unit_test(terraces_are_flat_and_then_steep),
        cmocka_unit_test(the_height_is_right_with_and_without_the_map),
        cmocka_unit_test(the_land_stays_within_its_bounds),
        cmocka_unit_test(dust_scatters_forward),
        cmocka_unit_test(depth_runs_from_the_near_plane_to_the_far),
        cmocka_unit_test(the_ship_shades_only_what_is_behind_it),
        cmocka_unit_test(the_grade_follows_aces_and_srgb),
        cmocka_unit_test(the_fighter_has_no_broken_pixel_all_along_the_flight),
        cmocka_unit_test(values_may_change_after_the_start),
    };
    const struct CMUnitTest mesh_tests[] = {cmocka_unit_test(nearer_rock_hides_the_fighter)};
    const struct CMUnitTest float_tests[] = {cmocka_unit_test(the_finer_effects_notice_the_edge_of_the_map)};
    return cmocka_run_group_tests(float_tests, set_up_native, tear_down) +
           cmocka_run_group_tests(tests, set_up_software, tear_down) +
           cmocka_run_group_tests(mesh_tests, set_up_software, tear_down) +
           cmocka_run_group_tests(tests, set_up_native, tear_down);
}
