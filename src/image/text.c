#include "image/text.h"

#include <string.h>

#include "base/cancel.h"
#include "base/stamp.h"

const TextStyle TEXT_DEFAULTS = {.fill = {255, 255, 255, 255}, .size = 14, .line_height = 1.25, .opacity = 1};

static const double CAPITAL_HEIGHT = 0.73; // in ems, in both families; capitals are centred in their line
enum { REPLACEMENT_CHARACTER = 0xfffd, GLYPHS_PER_POLL = 256 };

// Reads one character. Each byte of broken UTF-8 gives a replacement mark, and a control character a space.
static uint32_t next_code(const char **text) {
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0x80) return bytes[0] < ' ' || bytes[0] == 0x7f ? ' ' : bytes[0];
    int extra = bytes[0] >= 0xf0 ? 3 : bytes[0] >= 0xe0 ? 2 : 1;
    uint32_t code = bytes[0] & 0x3f >> extra;
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4) return REPLACEMENT_CHARACTER;
    for (int at = 1; at <= extra; at++) {
        if ((bytes[at] & 0xc0) != 0x80) return REPLACEMENT_CHARACTER;
        code = code << 6 | (bytes[at] & 0x3f);
    }
    *text += extra;
    return code < 0x80 || code > 0x10ffff ? REPLACEMENT_CHARACTER : code;
}

static void paint_upright(Canvas *canvas, const Glyph *glyph, int x, int y, const Paint *paint) {
    int left = x + glyph->left, top = y + glyph->top;
    PixelBox box =
        box_intersect((PixelBox){left, top, left + glyph->width, top + glyph->height}, canvas->state.clip);
    for (int row = box.top; row < box.bottom && box.left < box.right; row++)
        paint_mask(canvas->image, paint, box.left, row, box_width(box),
                   glyph->coverages + (row - top) * glyph->width + (box.left - left));
}

static uint8_t coverage_at(const Glyph *glyph, Point at) {
    double x = clamp_between(at.x + 0.5, 0, glyph->width + 1),
           y = clamp_between(at.y + 0.5, 0, glyph->height + 1), sum = 0;
    for (int tap = 0; tap < 4; tap++) {
        int column = (int)x - 1 + (tap & 1), row = (int)y - 1 + (tap >> 1);
        if (column >= 0 && column < glyph->width && row >= 0 && row < glyph->height)
            sum += (1 - fabs(x - 1 - column)) * (1 - fabs(y - 1 - row)) *
                   glyph->coverages[row * glyph->width + column];
    }
    return (uint8_t)sum;
}

// Resamples a glyph whose own pixels are `unit` logical ones wide.
static void paint_turned(Canvas *canvas, const Glyph *glyph, Point pen, double unit, const Paint *paint) {
    Point corner = {pen.x + glyph->left * unit, pen.y + glyph->top * unit};
    Transform to_target =
        transform_compose(&canvas->state.transform, (Transform){unit, 0, 0, unit, corner.x, corner.y});
    Transform to_glyph = transform_invert(&to_target);
    PixelBox box = canvas_pixel_box(canvas, corner.x - 2 * unit, corner.y - 2 * unit,
                                    (glyph->width + 4) * unit, (glyph->height + 4) * unit);
    box = box_intersect(box, canvas->state.clip);
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            uint8_t coverage = coverage_at(glyph, transform_point(&to_glyph, (Point){x + 0.5, y + 0.5}));
            paint_mask(canvas->image, paint, x, y, 1, &coverage);
        }
    }
}

static bool draw_glyph(Canvas *canvas, uint32_t code, Point pen, const TextStyle *style, Error *error) {
    const Transform *transform = &canvas->state.transform;
    Point stretch = transform_stretch(transform), at = transform_point(transform, pen);
    double size = style->size * fmax(stretch.x, stretch.y), reach = 2 * size + 2;
    PixelBox clip = canvas->state.clip;
    if (!(size > 0 && size < 1e8 && at.x > clip.left - reach && at.x < clip.right + reach &&
          at.y > clip.top - reach && at.y < clip.bottom + reach))
        return true;

    Paint paint = {color_faded(style->fill, style->opacity), style->blend};
    bool upright = transform->xy == 0 && transform->yx == 0 && transform->xx == transform->yy &&
                   transform->xx > 0 && size <= GLYPH_MAX_SIZE;
    if (upright) { // the baseline goes on a pixel's edge, which keeps level strokes sharp
        double steps = floor(at.x * GLYPH_STEPS + 0.5), column = floor(steps / GLYPH_STEPS);
        const Glyph *glyph = font_glyph(style->face, code, (int)fmax(1, round(size * GLYPH_STEPS)),
                                        (int)(steps - column * GLYPH_STEPS), error);
        if (glyph) paint_upright(canvas, glyph, (int)column, (int)floor(at.y + 0.5), &paint);
        return glyph != NULL;
    }
    int fine_size = (int)clamp_between(2 * size + 1, 1, GLYPH_MAX_SIZE);
    const Glyph *glyph = font_glyph(style->face, code, fine_size * GLYPH_STEPS, 0, error);
    if (glyph) paint_turned(canvas, glyph, pen, style->size / fine_size, &paint);
    return glyph != NULL;
}

// Moves `pen` along the line that starts at `text`, drawing it if there is a canvas.
static bool walk_line(Canvas *canvas, const char *text, Point *pen, const TextStyle *style, Error *error) {
    bool going = true;
    for (uint32_t previous = 0, count = 1; going && *text != '\0' && *text != '\n'; count++) {
        uint32_t code = next_code(&text);
        double kerning = 0, advance = 0;
        going = font_advance(style->face, previous, code, &kerning, &advance, error);
        pen->x += kerning * style->size;
        if (going && canvas && code != ' ') going = draw_glyph(canvas, code, *pen, style, error);
        pen->x += advance * style->size;
        previous = code;
        if (going && count % GLYPHS_PER_POLL == 0) going = cancel_poll(error);
    }
    return going;
}

static const char *next_line(const char *text) {
    const char *end = strchr(text, '\n');
    return end ? end + 1 : NULL;
}

static double height_of(const char *text, const TextStyle *style) {
    size_t lines = 0;
    for (; text; text = next_line(text)) lines++;
    return lines * style->line_height * style->size;
}

bool text_measure(const char *text, const TextStyle *style, Point *size, Error *error) {
    *size = (Point){0, height_of(text, style)};
    for (size_t line = 1; text; text = next_line(text), line++) {
        Point pen = {0, 0};
        if (!walk_line(NULL, text, &pen, style, error)) return false;
        if (line % GLYPHS_PER_POLL == 0 && !cancel_poll(error)) return false;
        size->x = fmax(size->x, pen.x);
    }
    return true;
}

static double first_baseline(const char *text, double y, const TextStyle *style) {
    if (style->anchor == ANCHOR_BASELINE) return y;
    double above = style->anchor == ANCHOR_TOP ? 0 : style->anchor == ANCHOR_MIDDLE ? 0.5 : 1;
    return y - above * height_of(text, style) + (style->line_height + CAPITAL_HEIGHT) / 2 * style->size;
}

static void keep_line(Canvas *canvas, const char *text, Point origin, const TextStyle *style) {
    Mark mark = {.size = style->size,
                 .placing = {1, 0, 0, 1, origin.x, origin.y},
                 .face = style->face,
                 .align = style->align};
    Paint paint = {color_faded(style->fill, style->opacity), style->blend};
    line_art_text(canvas->lines, mark, text, strcspn(text, "\n"), canvas_placing(canvas, paint));
}

bool text_draw(Canvas *canvas, const char *text, Point at, const TextStyle *style, Error *error) {
    canvas->image->stamp = stamp_new();
    double baseline = first_baseline(text, at.y, style);
    for (size_t line = 0; text; text = next_line(text), line++) {
        Point width = {0, 0};
        if (style->align != ALIGN_LEFT && !walk_line(NULL, text, &width, style, error)) return false;
        Point pen = {at.x - (style->align == ALIGN_CENTER ? width.x / 2 : width.x),
                     baseline + line * style->line_height * style->size};
        if (canvas->lines) keep_line(canvas, text, (Point){at.x, pen.y}, style);
        if (!walk_line(canvas, text, &pen, style, error)) return false;
        if (line >= GLYPHS_PER_POLL && !cancel_poll(error)) return false;
    }
    return canvas_kept_lines(canvas, error);
}
