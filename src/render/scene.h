// What the renderer is asked to draw. A scene borrows everything that it points to.
#pragma once

#include "image/image.h"
#include "mesh/mesh.h"
#include "mesh/placement.h"

enum { SCENE_MAX_COPIES = 1000000, SCENE_MIN_SHADOW_SIZE = 64, SCENE_MAX_SHADOW_SIZE = 4096 };

typedef struct {
    Vec3 position, target, up;
    double fov;          // vertical, in degrees
    double orthographic; // the picture's height in scene units, or 0 for perspective
} Camera;

typedef struct {
    Vec3 direction; // towards the sun
    Color color, sky, ground;
    float strength, ambient;
    float softness; // the sun's angular radius, in degrees
} Light;

typedef struct {
    bool present; // otherwise the scene is drawn over what the image holds
    Color top, bottom;
} Backdrop;

typedef struct {
    bool present;
    float height, shadow;
} Floor;

typedef struct {
    bool present;
    float radius; // 0 picks one from the scene's size
    float strength;
} Occlusion;

typedef enum { WRAP_REPEAT, WRAP_CLAMP, WRAP_AROUND } Wrap;

typedef struct {
    Color color;
    Color deep_color; // of a liquid; alpha 0 for anything else
    const Image *texture;
    Wrap wrap;
    float gloss, opacity, clarity;
    bool unlit, flat, two_sided, casts_shadow;
} Material;

typedef struct {
    Placement placement;
    Color color;
} Copy;

typedef struct {
    Color color;
    float width; // in logical pixels; 0 for none
} Ink;

typedef struct {
    Placement placement;
    const Mesh *mesh;
    Material material;
    Ink wireframe;
    const Copy *copies; // NULL draws the mesh once
    int copy_count;
} SceneObject;

typedef enum { LINES_SEGMENTS, LINES_PATH, LINES_LOOP, LINES_DOTS } LinesMode;

typedef struct {
    Placement placement;
    const Vec3 *points;
    int point_count;
    LinesMode mode;
    Ink ink;
    bool on_top;
} SceneLines;

typedef struct {
    Camera camera;
    Light light;
    Backdrop backdrop;
    Floor floor;
    Occlusion occlusion;
    int samples; // 1 or 4
    bool shadows;
    int shadow_size;
    const SceneObject *objects;
    const SceneLines *lines;
    int object_count, lines_count;
} Scene;

extern const Scene SCENE_DEFAULTS;
extern const SceneObject SCENE_OBJECT_DEFAULTS;
extern const SceneLines SCENE_LINES_DEFAULTS;
extern const Copy COPY_DEFAULTS;

static inline bool material_is_opaque(const Material *material) {
    return material->opacity >= 1 && material->color.a == 255 && material->deep_color.a == 0;
}

static inline bool copy_is_opaque(const SceneObject *object, int copy) {
    return material_is_opaque(&object->material) && (!object->copies || object->copies[copy].color.a == 255);
}

static inline int object_copy_count(const SceneObject *object) {
    return object->copies ? object->copy_count : 1;
}
