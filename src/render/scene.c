// The defaults of a scene and its parts.
#include "render/scene.h"

const Scene SCENE_DEFAULTS = {
    .camera = {.position = {3, 2.5f, 4}, .up = {0, 1, 0}, .fov = 35},
    .light = {.direction = {-0.6f, 0.65f, 0.45f},
              .color = {0xff, 0xf4, 0xe4, 0xff},
              .sky = {0xdc, 0xe6, 0xff, 0xff},
              .ground = {0x77, 0x72, 0x6e, 0xff},
              .strength = 0.8f,
              .ambient = 0.45f,
              .softness = 3},
    .backdrop = {.present = true, .top = {0x40, 0x43, 0x4d, 0xff}, .bottom = {0x36, 0x39, 0x43, 0xff}},
    .floor = {.shadow = 1},
    .occlusion = {.strength = 1},
    .samples = 4,
    .shadows = true,
    .shadow_size = 1024,
};

const SceneObject SCENE_OBJECT_DEFAULTS = {
    .placement = {.scale = {1, 1, 1}},
    .material = {.color = {255, 255, 255, 255}, .opacity = 1, .clarity = 0.2f, .casts_shadow = true},
    .wireframe = {.color = {0, 0, 0, 128}},
};

const SceneLines SCENE_LINES_DEFAULTS = {
    .placement = {.scale = {1, 1, 1}},
    .ink = {.color = {255, 255, 255, 255}, .width = 1.5f},
};

const Copy COPY_DEFAULTS = {.placement = {.scale = {1, 1, 1}}, .color = {255, 255, 255, 255}};
