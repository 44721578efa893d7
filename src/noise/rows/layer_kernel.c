// Finds where a strip's columns, rows and slices lie on an octave's lattice.
#include "noise/rows/layer.h"
#include "noise/split.h"

static void place_columns(const Lattice *lattice, FadeTerms fade, const CellPlaces *places, int axis,
                          int count, Faded *faded) {
    for (int at = 0; at < count; at += SIMD_LANES) {
        Span span = span_load(lattice, lattice->hashed, places, axis, at);
        *faded++ = (Faded){span, fades(fade, span.away[0])};
    }
}

static void place_rows(Layer *layer, const Strip *strip, FadeTerms fade, const CellPlaces *places) {
    layer->row_period = places->period;
    for (int j = 0; j < strip->rulers[AXIS_Y].count; j += SIMD_LANES) {
        Floats dy = floats_load(places->fractions + j);
        ints_store(layer->rows + j, ints_load(places->cells + j));
        floats_store(layer->dys + j, dy);
        floats_store(layer->row_fades + j, fades(fade, dy));
        if (strip->along == AXIS_Y) floats_store(layer->row_pulls + j, fade_slopes(fade, dy));
    }
}

// Slices in one cell share both their planes, and those in adjoining cells share one.
static void place_slices(Layer *layer, const Strip *strip, FadeTerms fade, const CellPlaces *places) {
    int count = 0;
    for (int k = 0; k < strip->slices; k++) {
        uint32_t cell = places->cells[k];
        if (k == 0 || cell != places->cells[k - 1]) {
            if (k == 0 || cell != lattice_next(places->cells[k - 1], places->period))
                layer->plane_keys[count++] = lattice_key(layer->lattice, AXIS_Z, cell);
            layer->plane_keys[count++] =
                lattice_key(layer->lattice, AXIS_Z, lattice_next(cell, places->period));
        }
        Floats dz = floats_splat(places->fractions[k]);
        layer->slices[k] = (Slice){count - 2,
                                   {dz[0], dz[0] - 1},
                                   fades(fade, dz)[0],
                                   strip->along == AXIS_Z ? fade_slopes(fade, dz)[0] : 0};
    }
    layer->plane_count = count;
}

bool SIMD_NAME(layer_prepare)(Layer *layer, const Strip *strip, int k) {
    const Noise *noise = strip->noise;
    bool sloped = strip->along != NO_SLOPE, finite = true;
    layer->lattice = octave_lattice(noise, k);
    layer->weight = sloped ? octave_slope_weight(noise, k) : (float)noise->octaves[k].weight;
    Fold fold = noise->settings.fold;
    layer->line_weight = fold == FOLD_NONE || (fold == FOLD_ABSOLUTE && !sloped) ? layer->weight : 1;
    size_t far_bytes = (size_t)strip->vectors * strip->slices * sizeof(Line);
    memset(layer->far, 0, far_bytes);
    if (sloped) memset(layer->far + SLOPE_SLOTS, 0, far_bytes);

    FadeTerms fade = fade_terms(noise->settings.fade);
    for (int axis = 0; axis < noise->settings.dimensions; axis++) {
        const Ruler *ruler = &strip->rulers[axis];
        CellPlaces places;
        finite &=
            SIMD_NAME(split_coordinates)(noise, strip->stretch, k, axis, ruler->cells, ruler->count, &places);
        if (axis == AXIS_Y)
            place_rows(layer, strip, fade, &places);
        else if (axis == AXIS_Z)
            place_slices(layer, strip, fade, &places);
        else
            place_columns(layer->lattice, fade, &places, axis, ruler->count,
                          axis == AXIS_X ? layer->columns : &layer->w);
    }
    return finite;
}
