// Works out a layer's lines on one row of its lattice.
//
// Each quantity is carried with its slope along the strip's axis. Fading a pair by t fades their slopes too,
// and adds their difference times the slope of t, its pull, which is 0 along any other axis. Where no slope
// is stored, the compiler drops all that.
#include "noise/rows/layer.h"

typedef struct {
    Floats value, slope;
} Sloped;

// What a corner says at a distance dy and dz from it is height + rise * dy + climb * dz.
typedef struct {
    Sloped height, rise, climb;
} Ramp;

// The kernel is inlined for constant forms.
typedef struct {
    Corners corners;
    int dimensions;
    bool hashed, sloped;
} Form;

SIMD_INLINE Sloped sloped_mix(Sloped a, Sloped b, Floats t, Floats pull) {
    return (Sloped){mixes(a.value, b.value, t), mixes(a.slope, b.slope, t) + (b.value - a.value) * pull};
}

SIMD_INLINE Ramp ramps_mix(Ramp a, Ramp b, Floats t, Floats pull) {
    return (Ramp){sloped_mix(a.height, b.height, t, pull), sloped_mix(a.rise, b.rise, t, pull),
                  sloped_mix(a.climb, b.climb, t, pull)};
}

SIMD_INLINE Floats pull_of(const Strip *strip, int axis, const Faded *faded) {
    if (strip->along != axis) return (Floats){0};
    return fade_slopes(fade_terms(strip->noise->settings.fade), faded->span.away[0]);
}

// `keys` are those of all the axes but the last, joined.
SIMD_INLINE Ramp corner_ramp(const Lattice *lattice, Form form, int along, Uints keys, Uints last_keys,
                             Floats dx, Floats dw) {
    if (form.corners == CORNERS_HEIGHTS) return (Ramp){{heights_of(bits_of(keys ^ last_keys))}};
    Gradient gradient = gradient_parts(float_gradients_in(form.dimensions), form.dimensions,
                                       gradients_of(lattice, form.hashed, keys, last_keys));
    const Floats *parts = gradient.parts;
    Ramp ramp = {{parts[AXIS_X] * dx}, {parts[AXIS_Y]}, {parts[AXIS_Z]}};
    if (form.dimensions == 4) ramp.height.value += parts[AXIS_W] * dw;
    ramp.height.slope = along == AXIS_X ? parts[AXIS_X] : along == AXIS_Z ? parts[AXIS_Z] : parts[AXIS_W];
    return ramp;
}

SIMD_INLINE Lines step_line(Layer *layer, int slot, Floats height, Floats rise) {
    Line near = layer->far[slot], far = {height * layer->line_weight, rise * layer->line_weight};
    layer->far[slot] = far;
    return layer->lines[slot] = (Lines){near, {far.height - far.rise - near.height, far.rise - near.rise}};
}

// Along y the slope is (near.rise + change.rise * fade) + (change.height + change.rise * dy) * pull.
SIMD_INLINE void step_lines(Layer *layer, bool sloped, int along, int slot, Ramp far) {
    Lines lines = step_line(layer, slot, far.height.value, far.rise.value);
    if (sloped && along == AXIS_Y)
        layer->lines[SLOPE_SLOTS + slot] = (Lines){{lines.near.rise, lines.change.rise}, lines.change};
    else if (sloped)
        step_line(layer, SLOPE_SLOTS + slot, far.height.slope, far.rise.slope);
}

SIMD_INLINE void advance_flat(Layer *restrict layer, const Lattice *restrict lattice, const Strip *strip,
                              Form form, Uints y_keys) {
    int along = strip->along, vectors = strip->vectors;
    for (int v = 0; v < vectors; v++) {
        const Faded *x = &layer->columns[v];
        Ramp ends[2];
#pragma GCC unroll 2
        for (int side = 0; side < 2; side++)
            ends[side] = corner_ramp(lattice, form, along, x->span.keys[side], y_keys, x->span.away[side],
                                     (Floats){0});
        step_lines(layer, form.sloped, along, v,
                   ramps_mix(ends[0], ends[1], x->fade, pull_of(strip, AXIS_X, x)));
    }
}

// Where a lattice row meets a plane of the lattice: the corners on each side of a vector of columns.
typedef struct {
    Ramp sides[2];
} Edge;

SIMD_INLINE Ramp plane_ramp(const Layer *layer, const Lattice *lattice, const Strip *strip, Form form,
                            Uints keys, Uints z_keys, Floats dx) {
    if (form.dimensions == 3) return corner_ramp(lattice, form, strip->along, keys, z_keys, dx, (Floats){0});
    const Faded *w = &layer->w;
    keys = keys_join(lattice, form.hashed, keys, z_keys);
    return ramps_mix(corner_ramp(lattice, form, strip->along, keys, w->span.keys[0], dx, w->span.away[0]),
                     corner_ramp(lattice, form, strip->along, keys, w->span.keys[1], dx, w->span.away[1]),
                     w->fade, pull_of(strip, AXIS_W, w));
}

// All the hashing, which the slices share.
SIMD_INLINE void find_edges(const Layer *restrict layer, const Lattice *restrict lattice, const Strip *strip,
                            Form form, Uints y_keys, int v, Edge *restrict edges) {
    const Span *x = &layer->columns[v].span;
    for (int side = 0; side < 2; side++) {
        Uints keys = keys_join(lattice, form.hashed, x->keys[side], y_keys);
        for (int plane = 0; plane < layer->plane_count; plane++) {
            Ramp ramp = plane_ramp(layer, lattice, strip, form, keys, (Uints){0} + layer->plane_keys[plane],
                                   x->away[side]);
            Ramp *kept = &edges[plane].sides[side];
            if (form.sloped) *kept = ramp;
            kept->height.value = ramp.height.value;
            kept->rise.value = ramp.rise.value;
            kept->climb.value = ramp.climb.value;
        }
    }
}

SIMD_INLINE Ramp ramp_at_slice(const Ramp *ramp, float dz) {
    return (Ramp){{ramp->height.value + ramp->climb.value * dz, ramp->height.slope + ramp->climb.slope * dz},
                  ramp->rise};
}

SIMD_INLINE void blend_edges(Layer *restrict layer, const Strip *strip, bool sloped, int v,
                             const Edge *restrict edges) {
    const Faded *x = &layer->columns[v];
    Floats fade = x->fade, pull = pull_of(strip, AXIS_X, x);
    int along = strip->along, vectors = strip->vectors, slices = strip->slices;
    for (int k = 0; k < slices; k++) {
        const Slice *slice = &layer->slices[k];
        const Edge *near = &edges[slice->plane];
        Ramp ends[2];
#pragma GCC unroll 2
        for (int side = 0; side < 2; side++)
            ends[side] = ramps_mix(ramp_at_slice(&near[0].sides[side], slice->away[0]),
                                   ramp_at_slice(&near[1].sides[side], slice->away[1]),
                                   floats_splat(slice->fade), floats_splat(slice->pull));
        step_lines(layer, sloped, along, k * vectors + v, ramps_mix(ends[0], ends[1], fade, pull));
    }
}

static void advance_deep(Layer *layer, const Strip *strip, Form form, Uints y_keys) {
    Edge edges[2 * STRIP_MAX_SLICES];
    const Lattice *lattice = layer->lattice;
    for (int v = 0; v < strip->vectors; v++) {
        if (form.sloped || form.dimensions == 4)
            find_edges(layer, lattice, strip, (Form){form.corners, form.dimensions, form.hashed, true},
                       y_keys, v, edges);
        else
            find_edges(layer, lattice, strip, (Form){form.corners, 3, form.hashed}, y_keys, v, edges);
        if (form.sloped)
            blend_edges(layer, strip, true, v, edges);
        else
            blend_edges(layer, strip, false, v, edges);
    }
}

void SIMD_NAME(layer_advance)(Layer *layer, const Strip *strip, uint32_t row) {
    const Lattice *lattice = layer->lattice;
    const NoiseSettings *settings = &strip->noise->settings;
    Form form = {settings->kind->corners, settings->dimensions, lattice->hashed, strip->along != NO_SLOPE};
    Uints y_keys = (Uints){0} + lattice_key(lattice, AXIS_Y, row);
    if (form.dimensions > 2)
        advance_deep(layer, strip, form, y_keys);
    else if (form.sloped)
        advance_flat(layer, lattice, strip, (Form){form.corners, 2, form.hashed, true}, y_keys);
    else if (form.corners == CORNERS_HEIGHTS)
        advance_flat(layer, lattice, strip, (Form){CORNERS_HEIGHTS, 2, true}, y_keys);
    else if (form.hashed)
        advance_flat(layer, lattice, strip, (Form){CORNERS_GRADIENTS, 2, true}, y_keys);
    else
        advance_flat(layer, lattice, strip, (Form){CORNERS_GRADIENTS, 2, false}, y_keys);
    layer->far_row = row;
}
