// Expected values were worked out from the article's formulas in double precision, apart from this code.
#include "unit.h"

#include "scenes/canyon/fighter_mesh.h"
#include "scenes/canyon/flight.h"

static FlightPlan plan_at(double seconds) {
    return (FlightPlan){.ship_z = 45 * seconds,
                        .chase_z = 45 * (seconds - 0.3),
                        .speed = 45,
                        .bank = 1,
                        .camera_height = 3,
                        .camera_back = 9};
}

static Flight flight_at(double seconds) {
    FlightPlan plan = plan_at(seconds);
    return flight_of(&plan);
}

static void assert_vector(vec3s actual, double x, double y, double z) {
    assert_near(actual.x, x, 2e-5);
    assert_near(actual.y, y, 2e-5);
    assert_near(actual.z, z, 2e-5);
}

static void the_ship_and_the_camera_are_where_the_formulas_say(void **state G_GNUC_UNUSED) {
    Flight flight = flight_at(11.5);
    assert_vector(flight.ship.position, -5.091355, 7.512285, 517.5 - flight.origin);
    assert_vector(flight.ship.forward, -0.464702, -0.003562, 0.885460);
    assert_vector(flight.ship.up, 0.133878, 0.988213, 0.074237);
    assert_vector(flight.camera.position, 6.430944, 10.724469, 496.136006 - flight.origin);
    assert_vector(flight.camera.forward, -0.469861, -0.099913, 0.877068);
}

static void the_ship_banks_into_every_turn(void **state G_GNUC_UNUSED) {
    int turns = 0;
    for (int frame = 0; frame < 692; frame++) {
        Pose now = flight_at(frame / 30.0).ship, soon = flight_at(frame / 30.0 + 0.01).ship;
        float turning_right = glms_dot(glms_vec3_sub(soon.forward, now.forward), now.right);
        if (fabsf(turning_right) < 3e-4F) continue;
        assert_true(turning_right > 0 ? now.right.y < 0 : now.right.y > 0); // the inner wing dips
        turns++;
    }
    assert_in_range(turns, 400, 692);
}

static void the_roll_is_smooth_days_into_the_flight(void **state G_GNUC_UNUSED) {
    for (int frame = 0; frame < 300; frame++) {
        float roll[3];
        for (int i = 0; i < 3; i++) roll[i] = flight_at(900000 + (frame + i) / 30.0).ship.right.y;
        assert_near(roll[0] - 2 * roll[1] + roll[2], 0, 1e-3);
    }
}

static void the_camera_orbits_to_the_right_and_tilts_up(void **state G_GNUC_UNUSED) {
    FlightPlan plan = plan_at(11.5);
    plan.chase_z = plan.ship_z;
    plan.camera_back = 2;
    plan.camera_orbit = 90;
    Flight level = flight_of(&plan);
    assert_true(glms_dot(glms_vec3_sub(level.camera.position, level.ship.position), level.ship.right) > 1);
    assert_true(glms_dot(level.camera.forward, level.ship.right) < -0.85);
    plan.camera_pitch = 90;
    assert_vector(flight_of(&plan).camera.forward, level.camera.up.x, level.camera.up.y, level.camera.up.z);
}

// It swings into both walls and climbs out over the rim. Left alone, it would move at under 200 units a second.
static void the_camera_glides_along_the_walls(void **state G_GNUC_UNUSED) {
    float before = 0;
    for (int step = 0; step < 23000; step++) {
        FlightPlan plan = plan_at(step / 1000.0);
        plan.camera_back = 200;
        plan.camera_height = step / 200.0;
        float x = flight_of(&plan).camera.position.x;
        if (step > 0) assert_near(x, before, 0.2);
        before = x;
    }
}

static void the_fighter_has_its_size_and_is_symmetric(void **state G_GNUC_UNUSED) {
    g_autoptr(GArray) mesh = fighter_mesh();
    vec3s low = {{0}}, high = {{0}};
    for (guint i = 0; i < mesh->len; i++) {
        low = glms_vec3_minv(low, g_array_index(mesh, FighterVertex, i).position);
        high = glms_vec3_maxv(high, g_array_index(mesh, FighterVertex, i).position);
    }
    assert_near(low.x, -2.6, 1e-5);
    assert_near(high.x, 2.6, 1e-5);
    assert_near(high.z - low.z, 4.3, 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ship_and_the_camera_are_where_the_formulas_say),
        cmocka_unit_test(the_ship_banks_into_every_turn),
        cmocka_unit_test(the_roll_is_smooth_days_into_the_flight),
        cmocka_unit_test(the_camera_orbits_to_the_right_and_tilts_up),
        cmocka_unit_test(the_camera_glides_along_the_walls),
        cmocka_unit_test(the_fighter_has_its_size_and_is_symmetric),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
