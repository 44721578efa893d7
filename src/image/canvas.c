#include "image/canvas.h"

#include <string.h>

#include "base/memory.h"
#include "base/stamp.h"

const Style STYLE_DEFAULTS = {.pen = {.width = 1}, .opacity = 1};

static void set_viewport(CanvasState *state, PixelBox viewport, double scale) {
    state->viewport = viewport;
    state->scale = scale;
    state->tally = (PixelTally){0};
    state->size = (Point){box_width(viewport) / scale, box_height(viewport) / scale};
    state->transform = (Transform){scale, 0, 0, scale, viewport.left, viewport.top};
}

Canvas canvas_on(Image *image) {
    Canvas canvas = {.image = image, .state.clip = image_box(image)};
    set_viewport(&canvas.state, image_box(image), image->scale);
    return canvas;
}

void canvas_release(Canvas *canvas) {
    memory_free(canvas->saved.items);
    memory_free(canvas->path.points.items);
    memory_free(canvas->dashes.points.items);
    memory_free(canvas->outline.points.items);
    memory_free(canvas->dot_masks);
    raster_release(&canvas->raster);
    line_art_free(canvas->lines);
    *canvas = (Canvas){0};
}

bool canvas_push(Canvas *canvas, Error *error) {
    if (canvas->saved.count == CANVAS_MAX_DEPTH)
        return error_set(error, "pushes may nest at most %d deep; is a pop missing?", CANVAS_MAX_DEPTH);
    canvas->saved.failed = false;
    LIST_APPEND(&canvas->saved, CanvasState, canvas->state);
    return list_check(&canvas->saved, error);
}

void canvas_leave(Canvas *canvas, int depth) {
    if (depth >= canvas->saved.count) return;
    canvas->state = ((const CanvasState *)canvas->saved.items)[depth];
    canvas->saved.count = depth;
}

bool canvas_pop(Canvas *canvas, Error *error) {
    if (canvas->saved.count == canvas->state.floor) return error_set(error, "this pop has no matching push");
    canvas_leave(canvas, canvas->saved.count - 1);
    return true;
}

void canvas_transform(Canvas *canvas, Transform inner) {
    canvas->state.transform = transform_compose(&canvas->state.transform, inner);
}

static int nearest_pixel(double position) { return (int)floor(clamp_between(position, -1e8, 1e8) + 0.5); }

PixelBox canvas_pixel_box(const Canvas *canvas, double x, double y, double width, double height) {
    Point low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        Point p = {corner & 1 ? x + width : x, corner & 2 ? y + height : y};
        p = transform_point(&canvas->state.transform, p);
        low = (Point){fmin(low.x, p.x), fmin(low.y, p.y)};
        high = (Point){fmax(high.x, p.x), fmax(high.y, p.y)};
    }
    PixelBox box = {nearest_pixel(low.x), nearest_pixel(low.y), nearest_pixel(high.x), nearest_pixel(high.y)};
    return box_intersect(box, box);
}

void canvas_clip(Canvas *canvas, double x, double y, double width, double height) {
    PixelBox clip = box_intersect(canvas->state.clip, canvas_pixel_box(canvas, x, y, width, height));
    canvas->state.clip = box_is_empty(clip) ? (PixelBox){0} : clip;
}

bool canvas_enter(Canvas *canvas, double x, double y, double width, double height, Error *error) {
    if (!canvas_push(canvas, error)) return false;
    canvas_clip(canvas, x, y, width, height);
    Transform t = canvas->state.transform;
    double scale = clamp_between(sqrt(fabs(t.xx * t.yy - t.xy * t.yx)), 1e-6, 1e6);
    set_viewport(&canvas->state, canvas_pixel_box(canvas, x, y, width, height), scale);
    // The size that was asked for, not what rounding to pixels made of it, so that a layout is the same at
    // any scale.
    if (t.xy == 0 && t.yx == 0 && t.xx == t.yy) canvas->state.size = (Point){width, height};
    canvas->state.floor = canvas->saved.count;
    return true;
}

Path *canvas_begin_path(Canvas *canvas) {
    Point stretch = transform_stretch(&canvas->state.transform);
    path_reset(&canvas->path, fmax(stretch.x, stretch.y));
    return &canvas->path;
}

static bool fill_path(Canvas *canvas, const Path *path, FillRule rule, const Paint *paint, Error *error) {
    Fill fill = {canvas->image, canvas->state.clip, &canvas->state.transform, rule, paint};
    return paint->color.a == 0 || raster_fill(&canvas->raster, path, &fill, error);
}

bool canvas_draw_path(Canvas *canvas, const Style *style, Error *error) {
    Paint inside = {color_faded(style->fill, style->opacity), style->blend};
    Paint edge = {color_faded(style->stroke, style->opacity), style->blend};
    const Path *path = &canvas->path;
    if (!list_check(&path->points, error) || !fill_path(canvas, path, style->rule, &inside, error))
        return false;
    bool has_stroke = edge.color.a > 0 && style->pen.width > 0;
    if (canvas->lines)
        line_art_fill(canvas->lines, path, style->rule, has_stroke, canvas_placing(canvas, inside));
    if (edge.color.a == 0) return canvas_kept_lines(canvas, error);
    if (style->pen.dash[1] > 0) {
        if (!stroke_dashes(path, &style->pen, &canvas->dashes, error)) return false;
        path = &canvas->dashes;
    }
    stroke_outline(path, &style->pen, &canvas->outline);
    if (canvas->lines)
        line_art_stroke(canvas->lines, path, &canvas->outline, style->pen.width,
                        canvas_placing(canvas, edge));
    return fill_path(canvas, &canvas->outline, RULE_NONZERO, &edge, error) &&
           canvas_kept_lines(canvas, error);
}

static bool is_on_pixel_corner(const Canvas *canvas, double x, double y) {
    Point at = transform_point(&canvas->state.transform, (Point){x, y});
    return fabs(at.x - nearest_pixel(at.x)) + fabs(at.y - nearest_pixel(at.y)) < 1e-9;
}

// A rectangle of whole pixels, as most of a window's are, has no edges to work out.
static bool is_whole_pixels(const Canvas *canvas, double x, double y, double width, double height) {
    const Transform *transform = &canvas->state.transform;
    return transform->xy == 0 && transform->yx == 0 && is_on_pixel_corner(canvas, x, y) &&
           is_on_pixel_corner(canvas, x + width, y + height);
}

static bool fill_whole_pixels(Canvas *canvas, double x, double y, double width, double height,
                              const Style *style) {
    if (style->radius != 0 || style->stroke.a != 0 || !is_whole_pixels(canvas, x, y, width, height))
        return false;
    Paint paint = {color_faded(style->fill, style->opacity), style->blend};
    PixelBox box = box_intersect(canvas_pixel_box(canvas, x, y, width, height), canvas->state.clip);
    if (box_is_empty(box) || paint.color.a == 0) return true;
    canvas->image->stamp = stamp_new();
    for (int row = box.top; row < box.bottom; row++)
        paint_span(canvas->image, &paint, box.left, row, box_width(box), 255);
    return true;
}

bool canvas_rect(Canvas *canvas, double x, double y, double width, double height, const Style *style,
                 Error *error) {
    if (!canvas->lines && fill_whole_pixels(canvas, x, y, width, height, style)) return true;
    path_rect(canvas_begin_path(canvas), x, y, width, height, style->radius);
    return canvas_draw_path(canvas, style, error);
}

// To the target's pixels, from those of a source that is `size` across.
static Transform from_source(const Canvas *canvas, const ImagePlacement *place, Point size) {
    Transform placing = {place->width / size.x, 0, 0, place->height / size.y, place->x, place->y};
    return transform_compose(&canvas->state.transform, placing);
}

static Transform to_source(const Canvas *canvas, const ImagePlacement *place, Point size) {
    Transform to_target = from_source(canvas, place, size);
    return transform_invert(&to_target);
}

static int block_side(double source_pixels, double target_pixels) {
    return (int)clamp_between(source_pixels / target_pixels + 0.25, 1, source_pixels);
}

static bool is_opaque_row(const Image *image, int row) {
    uint8_t alpha = 255;
    for (int column = 0; column < image->width; column++) alpha &= image_row(image, row)[column].a;
    return alpha == 255;
}

// In an enlargement with no smoothing, most rows are the one above again, as in the coarse frames of a drag.
static bool enlarge_by_rows(Canvas *canvas, const ImagePlacement *place, const Paint *paint) {
    if (paint->smooth || paint->color.a < 255 || paint->blend != BLEND_OVER || place->radius != 0 ||
        !is_whole_pixels(canvas, place->x, place->y, place->width, place->height))
        return false;
    PixelBox box = canvas_pixel_box(canvas, place->x, place->y, place->width, place->height);
    int repeats = box_height(box) / paint->source->height, top = box.top;
    if (repeats < 2 || repeats * paint->source->height != box_height(box) || paint->to_source.yy < 0)
        return false;
    box = box_intersect(box, canvas->state.clip);
    if (box_is_empty(box)) return true;
    canvas->image->stamp = stamp_new();
    for (int row = box.top; row < box.bottom; row++) {
        Color *to = image_row(canvas->image, row) + box.left;
        if (row > box.top && (row - top) % repeats != 0 &&
            is_opaque_row(paint->source, (row - top) / repeats))
            memcpy(to, to - canvas->image->width, box_width(box) * sizeof *to);
        else
            paint_span(canvas->image, paint, box.left, row, box_width(box), 255);
    }
    return true;
}

bool canvas_image(Canvas *canvas, const Image *source, const ImagePlacement *placement, Error *error) {
    // Interpolation skips pixels when it shrinks by much, so they are averaged in blocks first.
    Point stretch = transform_stretch(&canvas->state.transform);
    int across = placement->smooth ? block_side(source->width, placement->width * stretch.x) : 1;
    int down = placement->smooth ? block_side(source->height, placement->height * stretch.y) : 1;
    Image *stand_in = NULL;
    if (across > 1 || down > 1 || source == canvas->image) {
        stand_in = across * down > 1 ? image_shrink(source, across, down, error)
                                     : image_crop(source, image_box(source), error);
        if (!stand_in) return false;
    }
    Point size = {(double)source->width / across, (double)source->height / down};
    Paint paint = {color_faded(COLOR_WHITE, placement->opacity), placement->blend,
                   stand_in ? stand_in : source, to_source(canvas, placement, size), placement->smooth};
    Path *path = canvas_begin_path(canvas);
    path_rect(path, placement->x, placement->y, placement->width, placement->height, placement->radius);
    bool drawn =
        enlarge_by_rows(canvas, placement, &paint) || fill_path(canvas, path, RULE_NONZERO, &paint, error);
    image_free(stand_in);
    return drawn;
}

bool canvas_image_lines(Canvas *canvas, const LineArt *source, const ImagePlacement *placement,
                        Error *error) {
    if (!source || source == canvas->lines) {
        canvas->lines->has_pixels = true;
        return true;
    }
    Transform to_target = from_source(canvas, placement, source->whole.high);
    Paint paint = {color_faded(COLOR_WHITE, placement->opacity), placement->blend};
    line_art_place(canvas->lines, source, (Placing){&to_target, canvas->state.clip, paint});
    return line_art_check(canvas->lines, error);
}
