// Small dots are sorted into bands of rows, keeping their order. A band stays in the cache while its dots are
// stamped, and each is a worker's own.
#include "image/dots/dots.h"

#include "base/cancel.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "base/stamp.h"
#include "image/dots/stamping.h"

enum {
    BAND_ROWS = 32,
    MOST_BANDS = LIMIT_SIDE / BAND_ROWS + 1,
    BATCH = 1 << 17, // dots that are sorted together
    CIRCLES_PER_POLL = 256,
};
_Static_assert(LIMIT_SIDE + 2 * DOT_SIDE <= INT16_MAX && (int)DOT_SIDE <= BAND_ROWS,
               "see PlacedDot and bands_of");

typedef struct {
    Canvas *canvas;
    const Dots *dots;
    const Style *style;
    DotMasks *masks;
    PlacedDot *placed, *sorted; // which has room for each twice, since a dot may lie in two bands
    int starts[MOST_BANDS + 2]; // of each band's dots among the sorted
} Job;

static double opacity_of(const Dots *dots, size_t index, const Style *style) {
    return style->opacity * (dots->opacities ? clamp_between(dots->opacities[index], 0, 1) : 1);
}

static bool draw_circles(Canvas *canvas, const Dots *dots, const Style *style, Error *error) {
    for (size_t index = 0; index < dots->count; index++) {
        Style own = *style;
        own.opacity = opacity_of(dots, index, style);
        if (dots->colors) own.fill = dots->colors[index];
        if (dots->radii) own.radius = clamp_between(dots->radii[index], -1, 1e15);
        Point center = {dots->xs[index], dots->ys[index]};
        if (isfinite(center.x + center.y) && !draw_circle(canvas, center, &own, error)) return false;
        if (index % CIRCLES_PER_POLL == CIRCLES_PER_POLL - 1 && !cancel_poll(error)) return false;
    }
    return true;
}

// Gives how many may show, or -1 on failure.
static int place_dots(const Job *job, size_t first, size_t end, Error *error) {
    const Dots dots = *job->dots;
    const Transform transform = job->canvas->state.transform;
    const PixelBox clip = job->canvas->state.clip;
    uint8_t faded[256];
    for (int alpha = 0; alpha < 256; alpha++)
        faded[alpha] = color_faded((Color){.a = alpha}, job->style->opacity).a;
    PlacedDot *next = job->placed;
    for (size_t index = first; index < end; index++) {
        Point at = transform_point(&transform, (Point){dots.xs[index], dots.ys[index]});
        if (!(at.x > clip.left - DOT_SIDE && at.x < clip.right + DOT_SIDE && at.y > clip.top - DOT_SIDE &&
              at.y < clip.bottom + DOT_SIDE))
            continue;
        unsigned across = (unsigned)((at.x + DOT_SIDE) * DOT_PHASES + 0.5),
                 down = (unsigned)((at.y + DOT_SIDE) * DOT_PHASES + 0.5);
        unsigned phase = down % DOT_PHASES * DOT_PHASES + across % DOT_PHASES;
        const DotMask *mask = &job->masks->of[phase];
        if (!mask->is_made && !dot_mask_make(job->masks, (int)phase, error)) return -1;
        next->color = dots.colors ? dots.colors[index] : job->style->fill;
        next->color.a = dots.opacities ? color_faded(next->color, opacity_of(&dots, index, job->style)).a
                                       : faded[next->color.a];
        next->column = (int16_t)((int)(across / DOT_PHASES) - DOT_SIDE + mask->left);
        next->row = (int16_t)((int)(down / DOT_PHASES) - DOT_SIDE + mask->top);
        next->phase = phase, next->height = mask->height;
        next += next->row < clip.bottom && next->row + next->height > clip.top && next->height > 0;
    }
    return (int)(next - job->placed);
}

typedef struct {
    int first, last;
} Bands;

// They are counted from the top of the clip.
static Bands bands_of(const PlacedDot *dot, PixelBox clip) {
    int top = dot->row > clip.top ? dot->row : clip.top;
    int bottom = dot->row + dot->height < clip.bottom ? dot->row + dot->height : clip.bottom;
    return (Bands){(top - clip.top) / BAND_ROWS, (bottom - 1 - clip.top) / BAND_ROWS};
}

// A counting sort. Each band's count is first kept two places on, and its next free place one on.
static void sort_dots(Job *job, int count, int band_count) {
    PixelBox clip = job->canvas->state.clip;
    int *starts = job->starts;
    for (int band = 0; band < band_count + 2; band++) starts[band] = 0;
    for (const PlacedDot *dot = job->placed; dot < job->placed + count; dot++) {
        Bands bands = bands_of(dot, clip);
        starts[bands.first + 2]++;
        starts[bands.last + 2] += bands.last > bands.first;
    }
    for (int band = 2; band < band_count + 2; band++) starts[band] += starts[band - 1];
    for (const PlacedDot *dot = job->placed; dot < job->placed + count; dot++) {
        Bands bands = bands_of(dot, clip);
        job->sorted[starts[bands.first + 1]++] = *dot;
        if (bands.last > bands.first) job->sorted[starts[bands.last + 1]++] = *dot;
    }
}

static void stamp_band(void *context, int band, int worker) {
    (void)worker;
    const Job *job = context;
    PixelBox clip = job->canvas->state.clip;
    clip.top += band * BAND_ROWS;
    if (clip.bottom > clip.top + BAND_ROWS) clip.bottom = clip.top + BAND_ROWS;
    int first = job->starts[band], count = job->starts[band + 1] - first;
    CPU_PICK(stamp_dots)(job->canvas->image, clip, job->masks, job->sorted + first, count, job->style->blend);
}

static bool can_stamp(const Canvas *canvas, const Dots *dots, const Style *style) {
    const Transform *t = &canvas->state.transform;
    double widest = fmax(t->xx * t->xx + t->xy * t->xy, t->yx * t->yx + t->yy * t->yy);
    return !dots->radii && style->stroke.a == 0 && fabs(style->radius) * sqrt(widest) <= DOT_MOST_RADIUS;
}

bool canvas_dots(Canvas *canvas, const Dots *dots, const Style *style, Error *error) {
    if (canvas->lines || !can_stamp(canvas, dots, style)) return draw_circles(canvas, dots, style, error);
    if (box_is_empty(canvas->state.clip)) return true;
    size_t batch = dots->count < BATCH ? dots->count : BATCH;
    Job job = {canvas, dots, style, dot_masks_for(canvas, style->radius, error)};
    if (!job.masks || !(job.placed = memory_alloc(3 * batch, sizeof *job.placed, error))) return false;
    job.sorted = job.placed + batch;
    canvas->image->stamp = stamp_new();
    int band_count = (box_height(canvas->state.clip) + BAND_ROWS - 1) / BAND_ROWS;
    bool going = true;
    for (size_t first = 0; going && first < dots->count; first += batch) {
        int count = place_dots(&job, first, dots->count - first < batch ? dots->count : first + batch, error);
        if (count >= 0) sort_dots(&job, count, band_count);
        going = count >= 0 && parallel_for(NULL, band_count, stamp_band, &job, error);
    }
    memory_free(job.placed);
    return going;
}
