// Stands in for src/render/renderer.c, so that the whole program can be timed with llvmpipe drawing its
// scenes.
#include <string.h>

#include "base/memory.h"
#include "llvmpipe.h"
#include "render/renderer.h"

Renderer *renderer_new(Error *error) { return memory_alloc(1, 1, error); }
void renderer_free(Renderer *renderer) { memory_free(renderer); }

bool renderer_draw(Renderer *renderer, const Scene *scene, const RenderTarget *target, Error *error) {
    (void)renderer;
    PixelBox whole = image_box(target->image);
    if (memcmp(&whole, &target->picture, sizeof whole) != 0)
        return error_set(error, "llvmpipe draws only whole images");
    return llvmpipe_draw(scene, target->image, error);
}
