// Properties of the 3D rasterizer's coverage, read from the pictures that it draws.
#include <stdlib.h>

#include "base/parallel.h"
#include "mesh/lathe.h"
#include "scenes.h"

enum { WIDTH = 72, HEIGHT = 40, PIXELS = WIDTH * HEIGHT };

// A unit is a pixel, and (0, 0) is the middle of the picture.
static const Camera HEAD_ON = {.position = {0, 0, 10}, .up = {0, 1, 0}, .orthographic = HEIGHT};

// Draws white on black, and adds how many samples of each pixel are covered.
static void count_samples(const Mesh *mesh, Camera camera, int samples, int width, int height, int *counts) {
    SceneObject object = object_of(mesh);
    object.material.unlit = object.material.two_sided = true;
    Scene scene = scene_of(&object, 1);
    scene.camera = camera;
    scene.samples = samples;
    scene.shadows = false;
    scene.backdrop = (Backdrop){true};
    Image *image = picture_of(&scene, width, height);
    for (int i = 0; i < width * height; i++) {
        int level = image->pixels[i].g; // quarters of white are 137, 188 and 225
        counts[i] += (level > 60) + (level > 160) + (level > 205) + (level > 240);
    }
    image_free(image);
}

static void count_triangle(Vec3 a, Vec3 b, Vec3 c, Camera camera, int samples, int *counts) {
    Mesh *mesh = loose_triangles((Vec3[]){a, b, c}, 1, 0);
    count_samples(mesh, camera, samples, WIDTH, HEIGHT, counts);
    mesh_free(mesh);
}

static void assert_everywhere(const int *counts, int wanted) {
    for (int i = 0; i < PIXELS; i++)
        if (counts[i] != wanted)
            fail_msg("pixel (%d, %d) has %d samples, not %d", i % WIDTH, i / WIDTH, counts[i], wanted);
}

// Corners lie on half or eighth pixels, so that edges run exactly through many samples.
static void shared_edges_cover_each_sample_once(void **state) {
    (void)state;
    enum { COLUMNS = 7, ROWS = 5, STEP = 16 };
    for (uint32_t seed = 0; seed < 12; seed++) {
        Random random = {seed};
        Vec3 grid[ROWS][COLUMNS];
        int samples = seed % 2 ? 4 : 1, parts = seed % 2 ? 8 : 2, reach = seed < 6 ? 1 : 3 * parts,
            counts[PIXELS] = {0};
        for (int j = 0; j < ROWS; j++) {
            for (int i = 0; i < COLUMNS; i++) {
                float x = (float)random_below(&random, reach + 1) / parts,
                      y = (float)random_below(&random, reach + 1) / parts;
                grid[j][i] = (Vec3){(i - 3) * STEP + x, (j - 2) * STEP + y, 0};
            }
        }
        for (int j = 1; j < ROWS; j++) {
            for (int i = 1; i < COLUMNS; i++) {
                count_triangle(grid[j - 1][i - 1], grid[j - 1][i], grid[j][i], HEAD_ON, samples, counts);
                count_triangle(grid[j - 1][i - 1], grid[j][i - 1], grid[j][i], HEAD_ON, samples, counts);
            }
        }
        assert_everywhere(counts, 4);
    }
}

// Most of the triangles in sight are cut by the near plane or the guard band.
static void a_camera_inside_a_closed_mesh_sees_each_sample_once(void **state) {
    (void)state;
    Error error;
    Mesh *ball = lathe_sphere(1, 6, &error);
    for (uint32_t seed = 0; seed < 16; seed++) {
        Random random = {seed};
        Camera camera = {random_point(&random, 0.4), {0}, {0, 1, 0}, seed % 4 ? 10.0 * seed : 1};
        camera.target = random_point(&random, 1);
        int counts[PIXELS] = {0};
        for (const uint32_t *i = ball->indices; i < ball->indices + (size_t)3 * ball->triangle_count; i += 3)
            count_triangle(ball->positions[i[0]], ball->positions[i[1]], ball->positions[i[2]], camera, 4,
                           counts);
        assert_everywhere(counts, 4);
    }
    mesh_free(ball);
}

static void covered_samples_add_up_to_the_area(void **state) {
    (void)state;
    Random random = {3};
    for (int trial = 0; trial < 40; trial++) {
        Vec3 p[3];
        for (int i = 0; i < 3; i++) p[i] = vec3_scale(random_point(&random, 1), 19), p[i].z = 0;
        int counts[PIXELS] = {0}, total = 0;
        count_triangle(p[0], p[1], p[2], HEAD_ON, 4, counts);
        for (int i = 0; i < PIXELS; i++) total += counts[i];
        assert_float_equal(total / 4.0,
                           vec3_length(vec3_cross(vec3_sub(p[1], p[0]), vec3_sub(p[2], p[0]))) / 2, 3);
    }
}

static void triangles_without_area_cover_nothing(void **state) {
    (void)state;
    Vec3 centre = {0.5f, 0.5f, 0};
    for (int samples = 1; samples <= 4; samples += 3) {
        int counts[PIXELS] = {0};
        count_triangle(centre, centre, centre, HEAD_ON, samples, counts);
        count_triangle(centre, centre, (Vec3){20.5f, 0.5f, 0}, HEAD_ON, samples, counts);
        count_triangle((Vec3){-9.5f, -9.5f, 0}, centre, (Vec3){9.5f, 9.5f, 0}, HEAD_ON, samples, counts);
        count_triangle((Vec3){-1e9f, 0.5f, 0}, centre, (Vec3){1e9f, 0.5f, 0}, HEAD_ON, samples, counts);
        assert_everywhere(counts, 0);
    }
}

static void huge_triangles_cover_everything(void **state) {
    (void)state;
    for (int power = 7; power <= 46; power++) {
        float size = ldexpf(1, power);
        int counts[PIXELS] = {0};
        for (int flat = 0; flat < 2; flat++)
            count_triangle((Vec3){-size, -size, 0}, (Vec3){size, -size, 0}, (Vec3){0, size, 0},
                           flat ? HEAD_ON : (Camera){{1, 2, 10}, {0}, {0, 1, 0}, 40}, 4, counts);
        assert_everywhere(counts, 8);
    }
}

// A picture this wide is drawn in several parts.
static void an_edge_runs_straight_across_a_very_wide_picture(void **state) {
    (void)state;
    enum { WIDE = 8200, TALL = 16 };
    Mesh *wedge =
        loose_triangles((Vec3[]){{-WIDE / 2.0f, -8, 0}, {WIDE / 2.0f, -8, 0}, {WIDE / 2.0f, 8, 0}}, 1, 0);
    int *counts = test_calloc((size_t)WIDE * TALL, sizeof *counts);
    Camera camera = HEAD_ON;
    camera.orthographic = TALL;
    count_samples(wedge, camera, 4, WIDE, TALL, counts);
    for (int x = 0; x < WIDE; x++) {
        int column = 0;
        for (int y = 0; y < TALL; y++) column += counts[y * WIDE + x];
        assert_float_equal(column / 4.0, (x + 0.5) * TALL / WIDE, 0.14);
    }
    test_free(counts);
    mesh_free(wedge);
}

static void a_mesh_with_a_bad_vertex_or_index_is_refused(void **state) {
    (void)state;
    Error error;
    Mesh *mesh = loose_triangles((Vec3[]){{0, 0, 0}, {9, 0, 0}, {0, 9, 0}}, 1, 0);
    mesh->indices[2] = 3;
    assert_false(mesh_finish(mesh, &error));
    mesh->indices[2] = 2;
    mesh->positions[1].y = NAN;
    assert_false(mesh_finish(mesh, &error));

    // Even unchecked, it is only skipped.
    int counts[PIXELS] = {0};
    count_samples(mesh, HEAD_ON, 4, WIDTH, HEIGHT, counts);
    mesh->triangle_count = mesh->vertex_count = 0;
    count_samples(mesh, HEAD_ON, 4, WIDTH, HEIGHT, counts);
    assert_everywhere(counts, 0);
    mesh_free(mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shared_edges_cover_each_sample_once),
        cmocka_unit_test(a_camera_inside_a_closed_mesh_sees_each_sample_once),
        cmocka_unit_test(covered_samples_add_up_to_the_area),
        cmocka_unit_test(triangles_without_area_cover_nothing),
        cmocka_unit_test(huge_triangles_cover_everything),
        cmocka_unit_test(an_edge_runs_straight_across_a_very_wide_picture),
        cmocka_unit_test(a_mesh_with_a_bad_vertex_or_index_is_refused),
    };
    parallel_set_workers(1);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
