#include "field/evaluate/block/block.h"

void block_start(Block *block, const Blocks *blocks, int worker, const int size[3], const Caller *caller) {
    *block = (Block){blocks,
                     {size[0], size[1], size[2]},
                     round_up(size[AXIS_X], BLOCK_GRAIN),
                     .memory = blocks->memory + worker * blocks->doubles_per_worker,
                     .caller = caller};
    for (int shape = 1; shape <= blocks->whole_shape; shape++)
        for (int axis = 0, stride = 1; axis < 3; axis++) {
            if (!(shape & 1 << axis)) continue;
            block->strides[shape][axis] = stride;
            stride *= stride == 1 ? round_up(size[axis], BLOCK_GRAIN) : size[axis];
        }
}
