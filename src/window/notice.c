#include "window/notice.h"

#include <stdio.h>

#include "base/cancel.h"
#include "image/text.h"

enum { WIDTH = 340, HEIGHT = 60, MARGIN = 16, BAR_TOP = 40, BAR_HEIGHT = 4 };
static const Color PANEL = {0x1b, 0x1c, 0x21, 255}, TRACK = {0x3a, 0x3d, 0x46, 255},
                   ACCENT = {0x6c, 0xb6, 0xff, 255}, TEXT = {0xe6, 0xe8, 0xec, 255},
                   FAINT = {0x9a, 0xa0, 0xac, 255};

static bool fill(Canvas *canvas, double x, double y, double width, double height, Color color, Error *error) {
    Style style = STYLE_DEFAULTS;
    style.fill = color;
    return canvas_rect(canvas, x, y, width, height, &style, error);
}

// With no progress to show, a short bar swings to and fro.
static bool draw_bar(Canvas *canvas, Progress progress, double seconds, Error *error) {
    double span = WIDTH - 2 * MARGIN, length = span * (progress.task ? progress.fraction : 0.2);
    double start = progress.task ? 0 : (span - length) * fabs(fmod(seconds, 2) - 1);
    return fill(canvas, MARGIN, BAR_TOP, span, BAR_HEIGHT, TRACK, error) &&
           fill(canvas, MARGIN + start, BAR_TOP, length, BAR_HEIGHT, ACCENT, error);
}

static bool draw_words(Canvas *canvas, Progress progress, double seconds, Stopper stopper, Error *error) {
    static const char *const ways_out[] = {"Esc stops it", "Esc twice stops it", "A click skips it"};
    char title[96];
    if (progress.task)
        snprintf(title, sizeof title, "%s, %.0f%%", progress.task, 100 * progress.fraction);
    else
        snprintf(title, sizeof title, "Working, %.0f s", seconds);
    TextStyle left = TEXT_DEFAULTS, right = TEXT_DEFAULTS;
    left.fill = TEXT;
    right.fill = FAINT;
    right.align = ALIGN_RIGHT;
    const char *way_out = cancel_reason() == CANCEL_NONE ? ways_out[stopper] : "Stuck; Ctrl+Q quits";
    return text_draw(canvas, title, (Point){MARGIN, 13}, &left, error) &&
           text_draw(canvas, way_out, (Point){WIDTH - MARGIN, 13}, &right, error);
}

Image *notice_draw(double scale, double seconds_busy, Stopper stopper) {
    Error error;
    Image *image = image_new((int)(WIDTH * scale), (int)(HEIGHT * scale), &error);
    if (!image) return NULL;
    image->scale = scale;
    for (int i = 0; i < image->width * image->height; i++) image->pixels[i] = TRACK;
    Canvas canvas = canvas_on(image);
    Progress progress = progress_current();
    if (fill(&canvas, 1, 1, WIDTH - 2, HEIGHT - 2, PANEL, &error) &&
        draw_bar(&canvas, progress, seconds_busy, &error))
        draw_words(&canvas, progress, seconds_busy, stopper, &error);
    canvas_release(&canvas);
    return image;
}
