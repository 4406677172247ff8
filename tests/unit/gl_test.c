// What only a GPU's driver would say, played to the real engine.
#include "unit.h"

#include "device/compile_log.h"
#include "device/texture.h"

#include <epoxy/gl.h>

static GLenum GLAPIENTRY report_a_reset(void) { return GL_GUILTY_CONTEXT_RESET; }

static void a_reset_fails_the_picture_that_is_read_back(void **state G_GNUC_UNUSED) {
    g_autoptr(Device) device = device_open(DEVICE_SOFTWARE);
    g_autoptr(Texture) texture = texture_new(device, (TextureLayout){.format = TEXELS_RGBA8, .size = {1, 1}});
    uint8_t pixel[4];
    assert_true(texture_read(texture, pixel));

    epoxy_glGetGraphicsResetStatus = report_a_reset;
    assert_false(texture_read(texture, pixel));
    Failure failure = failure_take();
    assert_int_equal(failure.status, STATUS_SYSTEM);
    assert_non_null(strstr(failure.message, "the GPU was reset"));
    g_free(failure.message);
}

static void a_link_error_keeps_its_text(void **state G_GNUC_UNUSED) {
    static const char *const logs[] = {
        "Fragment info\n-------------\n(0) : error C3002: call to undefined function\n", // NVIDIA's
        "error: call to undefined function\n",
        "call to undefined function\n",
    };
    g_autoptr(Source) source = source_new();
    source_add_text(source, "a.glsl", "void main() {}");
    for (size_t i = 0; i < G_N_ELEMENTS(logs); i++) {
        assert_false(fail_to_compile(source, logs[i]));
        g_autofree char *message = failure_take().message;
        assert_string_equal(message, "a.glsl: call to undefined function");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_reset_fails_the_picture_that_is_read_back),
                                       cmocka_unit_test(a_link_error_keeps_its_text)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
