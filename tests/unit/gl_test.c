// What only a GPU's driver would say, played to the real engine.
#include "unit.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_reset_fails_the_picture_that_is_read_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
