// Drawing on an image in logical pixels, through a transform and a clip. One thread uses a canvas at a time.
//
//     Canvas canvas = canvas_on(image);
//     Style style = STYLE_DEFAULTS;
//     style.fill = (Color){30, 30, 30, 255};
//     bool drawn = canvas_rect(&canvas, 10, 10, 200, 40, &style, &error) &&
//                  text_draw(&canvas, "Hello", (Point){20, 20}, &TEXT_DEFAULTS, &error);
//     canvas_release(&canvas);
#pragma once

#include "image/line_art/marks.h"
#include "image/raster.h"
#include "image/stroke.h"

enum { CANVAS_MAX_DEPTH = 64 };

// The pixels of a viewport that have been set one at a time.
typedef struct {
    double count;
    int last_column, last_row; // the greatest of each
    bool is_reported;
} PixelTally;

typedef struct {
    Transform transform; // from logical to real pixels
    PixelBox viewport;   // what stands in for the whole image; it may reach outside the image
    PixelBox clip;       // inside both the viewport and the image
    double scale;        // real pixels to one of the viewport's logical ones
    Point size;          // of the viewport, in those
    int floor;           // the depth below which canvas_pop refuses to go
    PixelTally tally;
} CanvasState;

typedef struct {
    Image *image; // not owned
    CanvasState state;
    List saved; // of CanvasState
    Path path, dashes, outline;
    Raster raster;
    struct DotMasks *dot_masks; // one block, kept by dots/masks.c
    LineArt *lines;             // owned; NULL unless what is drawn is also kept as geometry
} Canvas;

typedef struct {
    Color fill, stroke; // a transparent one is left out
    Pen pen;
    double radius; // of a rectangle's corners
    FillRule rule;
    double opacity;
    Blend blend;
} Style;

extern const Style STYLE_DEFAULTS; // draws nothing until it is given a colour

Canvas canvas_on(Image *image);
void canvas_release(Canvas *canvas);

bool canvas_push(Canvas *canvas, Error *error);
bool canvas_pop(Canvas *canvas, Error *error);
void canvas_transform(Canvas *canvas, Transform inner);
void canvas_clip(Canvas *canvas, double x, double y, double width, double height);

// Pushes, and makes a rectangle the viewport, keeping only the transform's magnification. Only canvas_leave
// undoes it, given the `saved.count` from before.
bool canvas_enter(Canvas *canvas, double x, double y, double width, double height, Error *error);
void canvas_leave(Canvas *canvas, int depth);

// The whole pixels nearest to a logical rectangle (to its bounds, under a rotation). They are not clipped:
// whoever writes to them keeps inside `state.clip`, and renews the image's stamp.
PixelBox canvas_pixel_box(const Canvas *canvas, double x, double y, double width, double height);

// The viewport's size in logical pixels.
static inline Point canvas_size(const Canvas *canvas) { return canvas->state.size; }

static inline Placing canvas_placing(const Canvas *canvas, Paint paint) {
    return (Placing){&canvas->state.transform, canvas->state.clip, paint};
}

static inline bool canvas_kept_lines(const Canvas *canvas, Error *error) {
    return !canvas->lines || line_art_check(canvas->lines, error);
}

// Empties the canvas's path and returns it. Add to it, then call canvas_draw_path.
Path *canvas_begin_path(Canvas *canvas);
bool canvas_draw_path(Canvas *canvas, const Style *style, Error *error);
bool canvas_rect(Canvas *canvas, double x, double y, double width, double height, const Style *style,
                 Error *error);

typedef struct {
    double x, y, width, height, radius, opacity;
    bool smooth;
    Blend blend;
} ImagePlacement;

bool canvas_image(Canvas *canvas, const Image *source, const ImagePlacement *placement, Error *error);
// Follows canvas_image, for a canvas that keeps its lines. `source` is NULL if the image kept none.
bool canvas_image_lines(Canvas *canvas, const LineArt *source, const ImagePlacement *placement, Error *error);
