// What has been drawn on a canvas, kept as geometry for a pen plotter. Lengths are the image's real pixels.
#pragma once

#include "image/raster.h"

typedef struct {
    Point low, high;
} Area;

typedef enum { MARK_LINE, MARK_FILL, MARK_TEXT } MarkKind;

typedef struct {
    MarkKind kind;
    Color color;
    int first, count; // of its points, or of its text's bytes
    double size;      // a line's width, which is 0 round a fill; or the text's em, before it is placed
    union {
        struct {
            Area clip; // a line is cut to its clip at once, and a fill only when it is used
            FillRule rule;
            bool hides, is_paper;
        };
        struct {
            Transform placing; // puts the origin on the baseline, where the line of text is aligned
            int face, align;   // a Face and a TextAlign
        };
    };
} Mark;

typedef struct {
    List marks, points, text; // of Mark, PathPoint and char
    Area whole;
    Color paper;
    Area panel; // the last part to be painted over completely, which has a paper of its own
    Color panel_paper;
    bool has_pixels; // an image that kept no lines was placed on it
} LineArt;

// Where and how something is being drawn.
typedef struct {
    const Transform *transform;
    PixelBox clip;
    Paint paint;
} Placing;

LineArt *line_art_new(PixelBox whole, Color paper, Error *error);
void line_art_free(LineArt *art);
// Adding never fails at once: this says whether all was kept.
bool line_art_check(const LineArt *art, Error *error);

void line_art_clear(LineArt *art, PixelBox box, Color color);
// A fill that has no stroke gets an outline.
void line_art_fill(LineArt *art, const Path *path, FillRule rule, bool has_stroke, Placing placing);
// `outline` is what the stroke covers, which it rubs out if it has the paper's colour.
void line_art_stroke(LineArt *art, const Path *path, const Path *outline, double width, Placing placing);
// `mark` has the size, placing, face and alignment.
void line_art_text(LineArt *art, Mark mark, const char *text, size_t length, Placing placing);
// Adds all of another's marks.
void line_art_place(LineArt *art, const LineArt *source, Placing placing);

// Cuts a segment down to the part that lies in an area, and returns false if there is none.
bool area_clip_segment(Area area, Point *from, Point *to);
