// The renderer gives the same pixels however it is run, redraws only what changed, and survives failure.
#include <string.h>

#include "base/cancel.h"
#include "base/cpu.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "mesh/box.h"
#include "mesh/lathe.h"
#include "scenes.h"

enum { WIDTH = 150, HEIGHT = 101 };

// A random scene with one of everything.
typedef struct {
    Scene scene;
    SceneObject objects[5];
    SceneLines lines[4];
    Copy copies[6];
    Vec3 points[12];
    Mesh *meshes[4];
    Image *texture;
} Sampler;

static Color random_color(Random *random, uint8_t alpha) {
    uint32_t bits = random_bits(random);
    return (Color){bits & 255, bits >> 8 & 255, bits >> 16 & 255, alpha};
}

static void add_objects(Sampler *s, Random *random, uint32_t seed) {
    Error error;
    s->texture = image_new(37 + 20 * (int)(seed % 5), 64, &error);
    for (int i = 0; i < s->texture->width * s->texture->height; i++)
        s->texture->pixels[i] = random_color(random, 255);
    s->meshes[0] = lathe_sphere(0.9, 40, &error);
    s->meshes[1] = box_build(&(Box){{1, 0.6f, 0.8f}, 0.1f, 2}, &error);
    s->meshes[2] = random_triangles(random, 30, 0);
    s->meshes[3] = box_plane(4, 3, &error);
    for (int i = 0; i < 5; i++) s->objects[i] = object_of(s->meshes[i % 4]);
    for (int i = 0; i < COUNT_OF(s->copies); i++) {
        s->copies[i] = (Copy){.color = random_color(random, i == 2 ? 100 : 255)};
        s->copies[i].placement.scale = random_point(random, 1.2);
        s->copies[i].placement.rotation = random_point(random, 180);
        s->copies[i].placement.position = random_point(random, 1.5);
    }
    s->objects[0].material.texture = s->texture;
    s->objects[0].material.wrap = (Wrap)(seed % 3);
    s->objects[0].material.gloss = 0.9f;
    s->objects[1].copies = s->copies;
    s->objects[1].copy_count = COUNT_OF(s->copies);
    s->objects[1].wireframe.width = 1.3f;
    s->objects[2].material.flat = s->objects[2].material.two_sided = true;
    s->objects[2].material.casts_shadow = seed % 4 == 3;
    s->objects[2].material.opacity = 0.3f;
    s->objects[3].material =
        (Material){{80, 160, 200, 255}, {10, 40, 90, 255}, .gloss = 1, .opacity = 0.4f, .clarity = 1};
    s->objects[4].placement.position.x = 0.3f;
}

static void sampler_init(Sampler *s, uint32_t seed) {
    Random random = {seed};
    add_objects(s, &random, seed);
    for (int i = 0; i < COUNT_OF(s->points); i++) s->points[i] = random_point(&random, i ? 2 : 50);
    for (int i = 0; i < COUNT_OF(s->lines); i++)
        s->lines[i] = (SceneLines){PLACEMENT_NONE,
                                   s->points + (size_t)3 * i,
                                   3,
                                   (LinesMode)i,
                                   {random_color(&random, 200), 0.5f + 2.0f * i},
                                   i == 1};
    s->scene = scene_of(s->objects, COUNT_OF(s->objects));
    s->scene.lines = s->lines;
    s->scene.lines_count = COUNT_OF(s->lines);
    s->scene.camera.position = vec3_add(random_point(&random, 3), (Vec3){0, 2, 0});
    s->scene.camera.fov = 60;
    s->scene.camera.orthographic = seed % 3 == 1 ? 5 : 0;
    s->scene.samples = seed % 5 == 4 ? 1 : 4;
    s->scene.shadow_size = 64 + 47 * (int)(seed % 8);
    s->scene.light.softness = 4.0f * (seed % 6);
    s->scene.backdrop.present = seed % 4 != 2;
    s->scene.floor = (Floor){true, -1.5f, 1};
    s->scene.occlusion = (Occlusion){true, seed % 4 == 3 ? 0 : 1.2f, 1};
}

static void sampler_release(Sampler *s) {
    for (int i = 0; i < COUNT_OF(s->meshes); i++) mesh_free(s->meshes[i]);
    image_free(s->texture);
}

static uint64_t checksum_of(const Scene *scene) {
    Image *image = picture_of(scene, WIDTH, HEIGHT);
    uint64_t checksum = image_checksum(image);
    image_free(image);
    return checksum;
}

static void threads_and_instruction_sets_give_the_same_bits(void **state) {
    (void)state;
    Error error;
    for (uint32_t seed = 0; seed < 12; seed++) {
        Sampler s;
        sampler_init(&s, seed);
        uint64_t wanted = checksum_of(&s.scene);
        for (CpuLevel level = 0; level <= cpu_best_level(); level++) {
            assert_true(cpu_choose_level(level, &error));
            parallel_set_workers(1 + (int)((seed + level) % 3));
            if (checksum_of(&s.scene) != wanted)
                fail_msg("seed %u differs with %s and %d threads", seed, CPU_LEVEL_NAMES[level],
                         parallel_workers());
        }
        parallel_set_workers(1);
        sampler_release(&s);
    }
}

static void a_clip_or_an_offset_changes_no_pixel(void **state) {
    (void)state;
    Error error;
    Sampler s;
    sampler_init(&s, 0);
    Image *whole = picture_of(&s.scene, WIDTH, HEIGHT), *part = image_new(120, 120, &error);
    const Color untouched = {1, 2, 3, 4};
    image_fill(part, image_box(part), untouched);
    Renderer *renderer = renderer_new(&error);
    RenderTarget target = {part, {-13, 30, WIDTH - 13, HEIGHT + 30}, {25, 3, 111, 117}, 1};
    assert_true(renderer_draw(renderer, &s.scene, &target, &error));
    for (int y = 0; y < part->height; y++) {
        for (int x = 0; x < part->width; x++) {
            bool drawn = x >= 25 && x < 111 && y >= 30 && y < 117;
            assert_memory_equal(image_row(part, y) + x,
                                drawn ? image_row(whole, y - 30) + x + 13 : &untouched, sizeof(Color));
        }
    }
    renderer_free(renderer);
    image_free(part);
    image_free(whole);
    sampler_release(&s);
}

// Draws, checks the picture against a new renderer's, and checks how much has been made so far.
static void assert_made(Renderer *renderer, const Scene *scene, RenderCounts wanted) {
    Error error;
    Image *image = image_new(WIDTH, HEIGHT, &error);
    RenderTarget target = whole_of(image);
    assert_true(renderer_draw(renderer, scene, &target, &error));
    assert_int_equal(image_checksum(image), checksum_of(scene));
    RenderCounts counts = renderer_counts(renderer);
    assert_memory_equal(&counts, &wanted, sizeof counts);
    image_free(image);
}

static void only_what_changed_is_made_again(void **state) {
    (void)state;
    Error error;
    Sampler s;
    sampler_init(&s, 0);
    Renderer *renderer = renderer_new(&error);
    assert_made(renderer, &s.scene, (RenderCounts){1, 1, 1});
    s.scene.camera.position.x += 1;
    s.scene.light.strength = 2;
    s.objects[0].material.color.r = 9;
    s.objects[3].placement.position.y = 0.2f; // the water casts no shadow
    assert_made(renderer, &s.scene, (RenderCounts){1, 1, 1});
    s.scene.light.direction.x = 0.3f;
    assert_made(renderer, &s.scene, (RenderCounts){2, 1, 1});
    s.copies[4].placement.position.z += 0.5f;
    assert_made(renderer, &s.scene, (RenderCounts){3, 2, 1});
    image_fill(s.texture, (PixelBox){0, 0, 30, 30}, COLOR_WHITE);
    assert_made(renderer, &s.scene, (RenderCounts){3, 2, 2});
    renderer_free(renderer);
    sampler_release(&s);
}

static void memory_stays_flat_while_everything_changes(void **state) {
    (void)state;
    Error error;
    Sampler s;
    sampler_init(&s, 0);
    Renderer *renderer = renderer_new(&error);
    Image *image = image_new(32, 32, &error);
    RenderTarget target = whole_of(image);
    size_t settled = 0;
    for (int frame = 0; frame < 40; frame++) {
        s.objects[4].placement.rotation.y = frame;
        image_fill(s.texture, (PixelBox){0, 0, 1, 1}, COLOR_WHITE);
        assert_true(renderer_draw(renderer, &s.scene, &target, &error));
        if (frame == 10) settled = memory_used();
    }
    assert_in_range(memory_used(), 0, settled + settled / 20);
    image_free(image);
    renderer_free(renderer);
    sampler_release(&s);
}

static void a_failed_or_cancelled_picture_spoils_nothing(void **state) {
    (void)state;
    Error error;
    Sampler s;
    sampler_init(&s, 0);
    Image *wanted = picture_of(&s.scene, 40, 30), *image = image_new(40, 30, &error);
    RenderTarget target = whole_of(image);
    size_t before = memory_used();
    for (long allowed = -1, left = -1; left < 0; allowed++) {
        Renderer *renderer = renderer_new(&error);
        if (allowed < 0) cancel_request(CANCEL_ESCAPE);
        memory_fail_after(allowed);
        bool drawn = renderer_draw(renderer, &s.scene, &target, &error);
        left = memory_fail_after(-1);
        cancel_clear();
        assert_int_equal(drawn, left >= 0);
        if (!drawn) assert_int_equal(error.kind, allowed < 0 ? ERROR_CANCELLED : ERROR_MEMORY);
        assert_true(renderer_draw(renderer, &s.scene, &target, &error));
        assert_int_equal(image_checksum(image), image_checksum(wanted));
        renderer_free(renderer);
        assert_int_equal(memory_used(), before);
    }
    image_free(image);
    image_free(wanted);
    sampler_release(&s);
}

// Nothing is asked of these pictures except that they are the same everywhere, and that sanitizers stay
// quiet.
static void extreme_scenes_are_drawn(void **state) {
    (void)state;
    static const float SIZES[] = {0, 1e-30f, 1e-15f, -1e-6f, 1e6f, -1e15f, 1e15f};
    Error error;
    for (uint32_t seed = 0; seed < 49; seed++) {
        Sampler s;
        sampler_init(&s, seed);
        float a = SIZES[seed % 7], b = SIZES[seed / 7];
        s.objects[seed % 5].placement.scale = s.lines[seed % 4].placement.scale =
            (Vec3){a, b, seed % 2 ? a : 1};
        s.objects[(seed + 2) % 5].placement.position.z = seed % 3 ? 0 : b;
        s.scene.floor.height = a;
        s.scene.shadow_size = 64;
        s.scene.occlusion.radius = 1e15f;
        if (seed % 4 == 0) s.scene.light.direction = (Vec3){a, 1e-9f, b};
        if (seed % 6 == 0) s.scene.camera.position.y = b;
        assert_true(cpu_choose_level(CPU_BASELINE, &error));
        uint64_t wanted = checksum_of(&s.scene);
        assert_true(cpu_choose_level(cpu_best_level(), &error));
        if (checksum_of(&s.scene) != wanted) fail_msg("seed %u differs", seed);
        sampler_release(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_and_instruction_sets_give_the_same_bits),
        cmocka_unit_test(a_clip_or_an_offset_changes_no_pixel),
        cmocka_unit_test(only_what_changed_is_made_again),
        cmocka_unit_test(memory_stays_flat_while_everything_changes),
        cmocka_unit_test(a_failed_or_cancelled_picture_spoils_nothing),
        cmocka_unit_test(extreme_scenes_are_drawn),
    };
    parallel_set_workers(1);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
