#include "image/dots/masks.h"

#include <string.h>

#include "base/memory.h"

enum { MIDDLE = DOT_SIDE / 2 - 1 }; // the column and row that hold the centre

bool draw_circle(Canvas *canvas, Point center, const Style *style, Error *error) {
    path_ellipse(canvas_begin_path(canvas), center, (Point){style->radius, style->radius});
    return canvas_draw_path(canvas, style, error);
}

bool dot_mask_make(DotMasks *masks, int phase, Error *error) {
    int across = phase % DOT_PHASES, down = phase / DOT_PHASES;
    Color pixels[DOT_SIDE][DOT_SIDE] = {0};
    Image image = {DOT_SIDE, DOT_SIDE, &pixels[0][0], .scale = 1};
    image_fill(&image, image_box(&image), (Color){0, 0, 0, 255});
    Canvas canvas = canvas_on(&image);
    canvas.state.transform = masks->shape;
    canvas.state.transform.dx = MIDDLE + (double)across / DOT_PHASES;
    canvas.state.transform.dy = MIDDLE + (double)down / DOT_PHASES;
    Style white = {COLOR_WHITE, .radius = masks->radius, .opacity = 1};
    bool drawn = draw_circle(&canvas, (Point){0, 0}, &white, error);
    canvas_release(&canvas);
    PixelBox box = {MIDDLE, MIDDLE, MIDDLE, MIDDLE};
    for (int j = 0; j < DOT_SIDE; j++)
        for (int i = 0; i < DOT_SIDE; i++)
            if (pixels[j][i].r)
                box = (PixelBox){i < box.left ? i : box.left, j < box.top ? j : box.top,
                                 i < box.right ? box.right : i + 1, j < box.bottom ? box.bottom : j + 1};
    DotMask *mask = &masks->of[phase];
    *mask = (DotMask){drawn, box.left - MIDDLE, box.top - MIDDLE, box_width(box), box_height(box)};
    for (int j = 0; j < mask->height; j++)
        for (int i = 0; i < mask->width; i++) mask->coverages[j][i] = pixels[box.top + j][box.left + i].r;
    return drawn;
}

DotMasks *dot_masks_for(Canvas *canvas, double radius, Error *error) {
    if (!canvas->dot_masks) canvas->dot_masks = memory_zeroed(1, sizeof(DotMasks), error);
    DotMasks *masks = canvas->dot_masks;
    Transform t = canvas->state.transform;
    if (!masks || (masks->radius == radius && masks->shape.xx == t.xx && masks->shape.yx == t.yx &&
                   masks->shape.xy == t.xy && masks->shape.yy == t.yy))
        return masks;
    memset(masks, 0, sizeof *masks);
    masks->radius = radius, masks->shape = (Transform){t.xx, t.yx, t.xy, t.yy};
    return masks;
}
