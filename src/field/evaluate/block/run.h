// Runs a program over a block of samples. Noises are worked out in floats, and all else in doubles. Private
// to src/field/evaluate.
#pragma once

#include "field/evaluate/block/block.h"

// With `only_z_moved`, what does not vary by slice is left from this worker's last block. False if it was
// cancelled part of the way.
bool block_run(const Block *block, bool only_z_moved);
