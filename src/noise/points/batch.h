// Gathers a batch of a block's samples, in the first octave's cells. Private to src/noise/points.
//
// A batch runs down the block's columns, so that each lane moves just one sample from one vector to the next
// and usually stays in its cell, and so that the whole batch covers few cells.
#pragma once

#include "base/simd.h"
#include "noise/block.h"

// The baseline cannot permute by an index, so it has no fused kernel.
enum { FUSED_MAX_DIMENSIONS = SIMD_LANES > 4 ? 3 : 0 };

// Some rows of some columns, both ends being whole vectors from the block's edge.
typedef struct {
    int left, right, top, rows;
} Batch;

typedef struct {
    _Alignas(64) double cells[BATCH_SIZE];
    double low, high; // set only where the fused kernel could use them; NaN if any cell is not finite
} BatchAxis;

// Also prefetches a share of the block's floats, for when the band of rows is written.
void SIMD_NAME(batch_gather)(const Noise *noise, const NoiseBlock *block, Batch batch,
                             BatchAxis axes[AXIS_COUNT]);

// The same for one octave of a slanted kind, split on the way, since storing the doubles would take as long
// as all the rest. False if the batch is too far from the origin for that.
bool SIMD_NAME(batch_gather_places)(const Noise *noise, const NoiseBlock *block, Batch batch,
                                    CellPlaces places[AXIS_COUNT]);
