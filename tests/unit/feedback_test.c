// A frame of a scene with feedback never depends on what was asked before it.
#include "unit.h"

#include "scenes/catalogue.h"
#include "scenes/shader/graph.h"

#include <glib/gstdio.h>

// Buffer A counts the frames so far in red, and adds up their lengths in green.
static const char COUNTER[] =
    "{\"renderpass\": ["
    "{\"type\": \"image\", \"inputs\": [{\"channel\": 0, \"type\": \"buffer\", \"id\": 257}],"
    " \"code\": \"void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p) / 16.; }\"},"
    "{\"type\": \"buffer\", \"inputs\": [{\"channel\": 0, \"type\": \"buffer\", \"id\": 257}],"
    " \"outputs\": [{\"id\": 257}],"
    " \"code\": \"void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p) + vec4(1, iTimeDelta, 0, 0); }\"}]}";

static Scene *open_counter(void) {
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL), *path = g_build_filename(folder, "a.json", NULL);
    assert_true(g_file_set_contents(path, COUNTER, -1, NULL));
    Scene *scene = scene_open(&(SceneRequest){path, .size = {1, 1}, .choices.quality = QUALITY_UNCHOSEN});
    g_remove(path);
    g_rmdir(folder);
    return scene;
}

static void frames_come_in_any_order(void **state G_GNUC_UNUSED) {
    static const struct {
        int frame, rate, steps;
    } asked[] = {{9, 8, 10}, {10, 8, 1}, {10, 8, 0}, {3, 8, 4}, {5, 4, 6}, {-1, 4, 0}, {0, 4, 1}};
    g_autoptr(Device) device = device_open(DEVICE_SOFTWARE);
    g_autoptr(Scene) scene = open_counter();
    assert_true(scene->kind->start(scene, device, (Size){1, 1}));
    g_autoptr(Texture) target =
        texture_new(device, (TextureLayout){.format = TEXELS_RGBA32F, .size = {1, 1}});
    for (size_t i = 0; i < G_N_ELEMENTS(asked); i++) {
        Shot shot = scene_shot(scene, (Shot){.time = rational(asked[i].frame, asked[i].rate),
                                             .rate = rational(asked[i].rate, 1)});
        assert_int_equal(scene->kind->backlog(scene, &shot), asked[i].steps);
        for (int step = 0; step < asked[i].steps; step++) assert_true(scene->kind->step(scene, &shot));
        assert_true(scene->kind->draw(scene, &shot, target));
        float pixel[4];
        assert_true(texture_read(target, pixel));
        assert_near(16 * pixel[0], asked[i].frame + 1, 0);
        assert_near(16 * pixel[1], (asked[i].frame + 1.0) / asked[i].rate, 0);
    }
}

static void buffers_follow_their_own_sizes_and_formats(void **state G_GNUC_UNUSED) {
    g_autoptr(Device) device = device_open(DEVICE_SOFTWARE);
    g_autoptr(PassGraph) graph = graph_new((Media){0}, NULL);
    graph_add_pass(graph, target_lettered('I'));
    const Pass *half =
        graph_add_pass(graph, &(TargetLayout){.name = "half", .size.scale = 0.5, .format = TEXELS_RGBA8});
    const Pass *fixed = graph_add_pass(
        graph, &(TargetLayout){.name = "fixed", .size.fixed = {3, 5}, .format = TEXELS_RGBA16F});
    assert_true(graph_start(graph, device, (Size){16, 8}, (Values){0}));

    assert_memory_equal(graph->passes->pdata, ((const Pass *[]){half, fixed, graph->image}),
                        3 * sizeof(Pass *));
    assert_true(size_equal(half->target->latest->layout.size, (Size){8, 4}));
    assert_true(size_equal(fixed->target->next->layout.size, (Size){3, 5}));
    assert_int_equal(fixed->target->next->layout.format, TEXELS_RGBA16F);
    double bytes;
    assert_true(graph_bytes_per_pixel(graph, (Size){16, 8}, (Values){0}, &bytes));
    assert_near(bytes, 2, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_come_in_any_order),
        cmocka_unit_test(buffers_follow_their_own_sizes_and_formats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
