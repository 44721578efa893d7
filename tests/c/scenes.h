// Meshes and pictures for the renderer's tests.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "noise/random.h"
#include "render/renderer.h"

static inline float random_between(Random *random, double low, double high) {
    return (float)(low + (high - low) * random_draw(random));
}

static inline Vec3 random_point(Random *random, double reach) {
    float x = random_between(random, -reach, reach), y = random_between(random, -reach, reach);
    return (Vec3){x, y, random_between(random, -reach, reach)};
}

// Triangles that share no vertices, from three corners each.
static inline Mesh *loose_triangles(const Vec3 *corners, int count, unsigned extras) {
    Error error;
    Mesh *mesh = mesh_new(3 * count, count, extras, &error);
    assert_non_null(mesh);
    for (int i = 0; i < 3 * count; i++) {
        mesh->positions[i] = corners[i];
        mesh->normals[i] = (Vec3){0, 1, 0};
        mesh->indices[i] = i;
    }
    assert_true(mesh_finish(mesh, &error));
    return mesh;
}

// From specks to triangles that pass behind any camera near the origin, and far outside its picture.
static inline Mesh *random_triangles(Random *random, int count, unsigned extras) {
    Vec3 corners[3 * 256];
    assert_true(count <= 256);
    for (int i = 0; i < count; i++) {
        Vec3 middle = random_point(random, 1.5);
        double reach = i % 32 == 0 ? 40 : ldexp(2, -(int)random_below(random, 7));
        for (int corner = 0; corner < 3; corner++)
            corners[3 * i + corner] = vec3_add(middle, random_point(random, reach));
    }
    return loose_triangles(corners, count, extras);
}

static inline SceneObject object_of(const Mesh *mesh) {
    assert_non_null(mesh);
    SceneObject object = SCENE_OBJECT_DEFAULTS;
    object.mesh = mesh;
    return object;
}

static inline Scene scene_of(const SceneObject *objects, int count) {
    Scene scene = SCENE_DEFAULTS;
    scene.objects = objects;
    scene.object_count = count;
    return scene;
}

static inline RenderTarget whole_of(Image *image) {
    return (RenderTarget){image, image_box(image), image_box(image), 1};
}

static inline Image *picture_of(const Scene *scene, int width, int height) {
    Error error;
    Image *image = image_new(width, height, &error);
    Renderer *renderer = renderer_new(&error);
    assert_true(image && renderer);
    image_fill(image, image_box(image), (Color){90, 30, 30, 128});
    RenderTarget target = whole_of(image);
    if (!renderer_draw(renderer, scene, &target, &error)) fail_msg("%s", error.message);
    renderer_free(renderer);
    return image;
}
