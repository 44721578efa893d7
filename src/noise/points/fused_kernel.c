// One loop splits each vector of samples, finds its corners and fades them together.
//
// Its speed is set by the number of its instructions, so it leaves out two steps. A cell stays the high word
// of the fixed point, whose surplus the hash takes off along with its own start, and which the table never
// reads. A fraction stays a whole number of 2^-24ths, and the gradients and the fade are scaled to suit, by
// powers of two, which rounds nothing.
#include "noise/points/fused.h"

#if SIMD_LANES > 4
#include "noise/points/patch.h"

#define UNIT 0x1p24F

static const uint32_t NO_PERIODS[AXIS_COUNT];

// Where a sample's corners come from: the patch, if it has one cell, a vector of them or a few vectors, or
// else the lattice.
typedef enum { FROM_CELL, FROM_PARTS, FROM_WORDS, FROM_HASH, FROM_TABLE } Source;

// One octave's work on a batch.
typedef struct {
    Patch patch;
    Runs runs; // the patch's cells
    const Lattice *lattice;
    Fade fade;
    int count;
} Job;

SIMD_INLINE FadeTerms scaled_fade(Fade fade) {
    FadeTerms terms = fade_terms(fade);
    return (FadeTerms){terms.a * 0x1p-24F, terms.b * 0x1p-72F, terms.c * 0x1p-120F, UNIT / 2};
}

SIMD_INLINE void split_fixed(const Patch *patch, int dimensions, const BatchAxis *axes, int at, Uints *highs,
                             Floats *fractions) {
#pragma GCC unroll FUSED_MAX_DIMENSIONS
    for (int axis = 0; axis < dimensions; axis++) {
        const double *cells = axes[axis].cells + at;
        Doubles first = doubles_load(cells), second = doubles_load(cells + SIMD_LANES / 2);
        if (__builtin_expect(patch->is_scaled, false)) first *= patch->scale, second *= patch->scale;
        Uints low;
        shuffled_words_of(first + patch->constants[axis], second + patch->constants[axis], &low,
                          &highs[axis]);
        fractions[axis] = floats_from_ints((Ints)(low >> 8));
    }
}

SIMD_INLINE void hash_cells(BlendForm form, const Lattice *hash, const Uints *highs, Uints *found) {
    Uints keys[AXIS_COUNT][2];
#pragma GCC unroll FUSED_MAX_DIMENSIONS
    for (int axis = 0; axis < form.dimensions; axis++) {
        Uints bits = highs[axis] * LATTICE_STEPS[axis] + hash->starts[axis];
        keys[axis][0] = scramble(hash, axis, bits);
        keys[axis][1] = scramble(hash, axis, bits + LATTICE_STEPS[axis]);
    }
    corners_from_keys(hash, form.corners, form.dimensions, keys, found);
}

SIMD_INLINE void fill(BlendForm form, Source source, const Job *restrict job, const BatchAxis *restrict axes,
                      Tally tally) {
    _Alignas(64) FloatGradientRow gradients[FUSED_MAX_DIMENSIONS];
    for (int axis = 0; axis < form.dimensions; axis++)
        for (int n = 0; n < 16; n += SIMD_LANES)
            floats_store(gradients[axis] + n,
                         floats_load(float_gradients_in(form.dimensions)[axis] + n) / UNIT);
    CornerParts tables;
    _Alignas(64) PatchWords words;
    if (source <= FROM_PARTS) read_corners(form, gradients, job->runs.corners, tables);
    if (source == FROM_WORDS) patch_pack(form, job->runs.corners, words);
    FadeTerms fade = scaled_fade(job->fade);
    Patch patch = job->patch;
    Lattice hash; // with starts that take the surplus off
    for (int axis = 0; axis < form.dimensions; axis++) {
        hash.starts[axis] =
            job->lattice->starts[axis] - high_word(patch.constants[axis]) * LATTICE_STEPS[axis];
        hash.salts[axis] = job->lattice->salts[axis];
    }
    const Lattice *lattice = job->lattice;
    for (int at = 0, count = job->count; at < count; at += SIMD_LANES) {
        Floats fractions[AXIS_COUNT], slopes[AXIS_COUNT];
        Uints highs[AXIS_COUNT], found[CELL_CORNERS];
        split_fixed(&patch, form.dimensions, axes, at, highs, fractions);
        Uints entries = patch_entries(&patch, form.dimensions, highs);
        if (source == FROM_WORDS) patch_pick_words(form, words, entries, found);
        if (source == FROM_HASH) hash_cells(form, &hash, highs, found);
        if (source == FROM_TABLE) corners_from_table(lattice, form.dimensions, highs, NO_PERIODS, found);
        CornerParts parts;
        if (source == FROM_PARTS) patch_pick_parts(form, tables, entries, parts);
        if (source > FROM_PARTS) read_corners(form, gradients, found, parts);
        Floats value =
            blend_corner_lanes(form, fade, UNIT, source == FROM_CELL ? tables : parts, fractions, slopes);
        tally_add(&tally, at, (Floats)unshuffled((Uints)value));
    }
}

SIMD_INLINE bool add_octave(BlendForm form, const Noise *noise, double stretch, int k, const BatchAxis *axes,
                            int count, CellPlaces *places, const Tally *tally) {
    Job job;
    if (!patch_measure(&job.patch, &noise->octaves[k], form.dimensions, axes)) return false;
    job.lattice = octave_lattice(noise, k);
    job.fade = noise->settings.fade;
    job.count = count;
    bool fits = job.patch.cells <= PATCH_MAX_CELLS;
    for (int axis = 0; axis < form.dimensions; axis++) {
        uint32_t period = places[axis].period = octave_period(noise, stretch, k, axis);
        if (period && (!fits || period < (uint32_t)job.patch.sizes[axis])) return false;
    }
    if (fits) {
        job.runs.count = job.patch.cells <= SIMD_LANES ? 1 : PATCH_MAX_CELLS / SIMD_LANES;
        for (int run = 0; run < job.runs.count; run++) job.runs.starts[run] = run * SIMD_LANES;
        patch_list_cells(&job.patch, form.dimensions, job.runs.count, places);
        SIMD_NAME(runs_hash)(&job.runs, job.lattice, form.corners, form.dimensions, places);
    }
    if (job.patch.cells == 1)
        fill(form, FROM_CELL, &job, axes, *tally);
    else if (job.patch.cells <= SIMD_LANES)
        fill(form, FROM_PARTS, &job, axes, *tally);
    else if (fits)
        fill(form, FROM_WORDS, &job, axes, *tally);
    else if (form.corners == CORNERS_HEIGHTS || job.lattice->hashed)
        fill(form, FROM_HASH, &job, axes, *tally);
    else
        fill(form, FROM_TABLE, &job, axes, *tally);
    return true;
}

bool SIMD_NAME(fused_add_octave)(const Noise *noise, double stretch, int k, const BatchAxis axes[AXIS_COUNT],
                                 int count, CellPlaces scratch[AXIS_COUNT], const Tally *tally) {
    Corners corners = noise->settings.kind->corners;
    bool flat = noise->settings.dimensions == 2;
    if (corners == CORNERS_HEIGHTS && flat)
        return add_octave((BlendForm){CORNERS_HEIGHTS, 2}, noise, stretch, k, axes, count, scratch, tally);
    if (corners == CORNERS_HEIGHTS)
        return add_octave((BlendForm){CORNERS_HEIGHTS, 3}, noise, stretch, k, axes, count, scratch, tally);
    if (flat)
        return add_octave((BlendForm){CORNERS_GRADIENTS, 2}, noise, stretch, k, axes, count, scratch, tally);
    return add_octave((BlendForm){CORNERS_GRADIENTS, 3}, noise, stretch, k, axes, count, scratch, tally);
}
#endif
