// A noise at any coordinates: a few hundred samples at a time, each octave split and then handed to its kind.
#include "noise/lanes.h"

static OctaveKernel *const KERNELS[] = {
    [NOISE_PERLIN] = SIMD_NAME(perlin_points),   [NOISE_VALUE] = SIMD_NAME(value_points),
    [NOISE_SIMPLEX] = SIMD_NAME(simplex_points), [NOISE_CELLULAR] = SIMD_NAME(cellular_points),
    [NOISE_WHITE] = SIMD_NAME(white_points),
};

SIMD_INLINE Doubles coordinates_load(Coordinates from, int i, int j) {
    const double *row = from.values + j * from.stride;
    return from.step ? doubles_load(row + i) : doubles_splat(*row);
}

// The same steps as a point call takes, since at 1e9 another order would round to another place.
SIMD_INLINE void to_cells(const NoiseSettings *settings, int dimensions, const NoiseBlock *block, int top,
                          int rows, double cells[3][BLOCK_MAX_SIDE]) {
    double frequency = settings->frequency;
    bool skewed = settings->kind == NOISE_SIMPLEX;
    NoiseBlock own = *block;
    for (int j = 0; j < rows; j++)
        for (int i = 0; i < own.width; i += SIMD_LANES / 2) {
            Doubles x = coordinates_load(own.axes[0], i, top + j) * frequency;
            Doubles y = coordinates_load(own.axes[1], i, top + j) * frequency;
            Doubles z =
                dimensions == 3 ? coordinates_load(own.axes[2], i, top + j) * frequency : (Doubles){0};
            if (skewed) {
                Doubles skew = (dimensions == 3 ? x + y + z : x + y) * simplex_skew(dimensions);
                x += skew, y += skew, z += skew;
            }
            doubles_store(&cells[0][j * own.width + i], x);
            doubles_store(&cells[1][j * own.width + i], y);
            if (dimensions == 3) doubles_store(&cells[2][j * own.width + i], z);
        }
}

void SIMD_NAME(noise_fill_points)(const Noise *noise, double stretch, const NoiseBlock *block) {
    const NoiseSettings *settings = &noise->settings;
    _Alignas(64) double cells[3][BLOCK_MAX_SIDE];
    CellPlaces places[3];
    int batch = block->target_stride == (size_t)block->width ? BLOCK_MAX_SIDE / block->width : 1;
    for (int top = 0; top < block->height; top += batch) {
        int rows = block->height - top < batch ? block->height - top : batch, count = rows * block->width;
        if (settings->dimensions == 2)
            to_cells(settings, 2, block, top, rows, cells);
        else
            to_cells(settings, 3, block, top, rows, cells);
        for (int k = 0; k < settings->octaves; k++) {
            for (int axis = 0; axis < settings->dimensions; axis++)
                SIMD_NAME(split_coordinates)(noise, stretch, k, axis, cells[axis], count, &places[axis]);
            Tally tally = tally_for(noise, k, block->values + top * block->width,
                                    block->target + top * block->target_stride);
            KERNELS[settings->kind](settings, octave_lattice(noise, k), places, count, tally);
        }
    }
}
