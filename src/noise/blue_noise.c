// Ulichney's void-and-cluster method (1993), in whole numbers.
//
// A member of a set is as crowded as the sum of a Gaussian over the members round it. From an even pattern of
// a tenth of the samples, taking away the most crowded, one by one, gives the ranks below a tenth. Doing the
// same to all the other samples gives those above, since the most crowded of them lies in the largest void.
// The Gaussian widens as a set thins out, so that the first and last ranks are as even as the rest.
#include "noise/blue_noise.h"

#include <math.h>

#include "base/cancel.h"
#include "base/memory.h"
#include "base/portable_math.h"
#include "noise/random.h"

#define NARROWEST 1.5 // of the Gaussian's deviations, in samples
enum {
    RUN = 32,             // samples that share an entry of the heap
    OUTSIDE = -(1 << 30), // added to the crowding of a sample that is not in the set
    SETTLING_ROUNDS = 12,
};

typedef struct {
    int32_t most; // crowding in the run; it may have fallen since
    int first;
} Run;

typedef struct {
    int width, height, count, members;
    uint8_t *is_member;
    int32_t *crowding; // padded to whole runs
    Run *heap;
    int runs;
    int32_t *weights; // of the Gaussian along one axis, from -reach to reach
    int reach;
    Random random;
    size_t work_done;
} Set;

static int wrap(int index, int count) { return (index % count + count) % count; }

static void spread(Set *set, int sample, int32_t sign) {
    int side = 2 * set->reach + 1, left = wrap(sample % set->width - set->reach, set->width);
    int row = wrap(sample / set->width - set->reach, set->height);
    for (int j = 0; j < side; j++, row = row + 1 == set->height ? 0 : row + 1) {
        int32_t weight = sign * set->weights[j];
        for (int i = 0, column = left; i < side; column = 0) {
            int length = side - i < set->width - column ? side - i : set->width - column;
            int32_t *restrict to = set->crowding + row * set->width + column;
            const int32_t *restrict from = set->weights + i;
            for (int k = 0; k < length; k++) to[k] += weight * from[k] / 1024;
            i += length;
        }
    }
}

static int32_t most_in_run(const int32_t *crowding) {
    int32_t most = INT32_MIN;
    for (int i = 0; i < RUN; i++) most = crowding[i] > most ? crowding[i] : most;
    return most;
}

static void sift_down(Set *set, int at) {
    Run run = set->heap[at];
    for (int child; (child = 2 * at + 1) < set->runs; at = child) {
        child += child + 1 < set->runs && set->heap[child + 1].most > set->heap[child].most;
        if (set->heap[child].most <= run.most) break;
        set->heap[at] = set->heap[child];
    }
    set->heap[at] = run;
}

static double deviation_for(int count, int members) {
    return fmax(NARROWEST, sqrt((double)count / members) / 2);
}

// Measures crowding afresh. A little chance settles ties, which would otherwise fall into a lattice.
static void measure(Set *set) {
    double deviation = deviation_for(set->count, set->members);
    set->reach = (int)(4 * deviation);
    for (int i = -set->reach; i <= set->reach; i++)
        set->weights[i + set->reach] =
            (int32_t)(32768 * portable_exp(-0.5 * i * i / (deviation * deviation)));
    for (int i = 0; i < set->runs * RUN; i++)
        set->crowding[i] =
            i < set->count && set->is_member[i] ? (int32_t)(random_bits(&set->random) >> 26) : OUTSIDE;
    // Members and the rest add up to the same everywhere, so it is enough to spread the fewer.
    bool is_sparse = 2 * set->members < set->count;
    for (int i = 0; i < set->count; i++)
        if (set->is_member[i] == is_sparse) spread(set, i, is_sparse ? 1 : -1);
    for (int i = 0; i < set->runs; i++) set->heap[i] = (Run){most_in_run(set->crowding + i * RUN), i * RUN};
    for (int i = set->runs / 2; i >= 0; i--) sift_down(set, i);
}

// Crowding only falls, so the top of the heap is the true greatest once it is up to date.
static int remove_most_crowded(Set *set) {
    for (int32_t most; (most = most_in_run(set->crowding + set->heap->first)) != set->heap->most;) {
        set->heap->most = most;
        sift_down(set, 0);
    }
    int sample = set->heap->first;
    while (set->crowding[sample] != set->heap->most) sample++;
    set->is_member[sample] = false;
    set->members--;
    set->crowding[sample] += OUTSIDE;
    spread(set, sample, -1);
    return sample;
}

// Removes members until `keep` are left. Those get thresholds, if there is a place for them: falling from the
// number of members if `are_low`, and otherwise rising.
static bool thin_out(Set *set, int keep, float *thresholds, bool are_low) {
    for (int next_measure = set->members; set->members > keep; set->work_done++) {
        bool is_due = set->members == next_measure;
        if ((is_due || set->work_done % 1024 == 0) &&
            !progress_step("Making blue noise", set->work_done,
                           set->count + (size_t)set->count * SETTLING_ROUNDS / 20))
            return false;
        if (is_due) {
            measure(set);
            next_measure = set->members > set->count / 8 ? set->count / 12 : set->members * 2 / 3;
        }
        int sample = remove_most_crowded(set), rank = are_low ? set->members : set->count - 1 - set->members;
        if (thresholds) thresholds[sample] = (float)((rank + 0.5) / set->count);
    }
    return true;
}

static void take_complement(Set *set) {
    for (int i = 0; i < set->count; i++) set->is_member[i] = !set->is_member[i];
    set->members = set->count - set->members;
}

// Again and again, moves a quarter of the members from the tightest clusters to the largest voids.
static bool settle(Set *set) {
    int members = set->members;
    for (int round = 0; round < SETTLING_ROUNDS; round++) {
        if (!thin_out(set, members - members / 4, NULL, false)) return false;
        take_complement(set);
        if (!thin_out(set, set->count - members, NULL, false)) return false;
        take_complement(set);
    }
    return true;
}

static void rank_all(Set *set, float *thresholds) {
    while (set->members < (set->count + 9) / 10) {
        uint32_t sample = random_below(&set->random, set->count);
        set->members += !set->is_member[sample];
        set->is_member[sample] = true;
    }
    int members = set->members;
    for (int i = 0; i < set->count; i++) thresholds[i] = 0;
    if (!settle(set) || !thin_out(set, 0, thresholds, true)) return;
    for (int i = 0; i < set->count; i++) set->is_member[i] = thresholds[i] == 0;
    set->members = set->count - members;
    thin_out(set, 0, thresholds, false);
}

bool blue_noise_fill(int width, int height, uint32_t seed, float *thresholds, Error *error) {
    int count = width * height, runs = (count + RUN - 1) / RUN;
    size_t weights = 8 * (size_t)deviation_for(count, 1) + 9, padded = (size_t)runs * RUN;
    Run *heap = memory_zeroed(1, runs * sizeof(Run) + (padded + weights) * sizeof(int32_t) + count, error);
    if (!heap) return false;
    Set set = {width, height, count, .heap = heap, .runs = runs, .random = {seed_derive(seed, 0x424E0000)}};
    set.crowding = (int32_t *)(heap + runs);
    set.weights = set.crowding + padded;
    set.is_member = (uint8_t *)(set.weights + weights);
    rank_all(&set, thresholds);
    memory_free(heap);
    return progress_end(error);
}
