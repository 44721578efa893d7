// Runs the steps that go through a block line by line, which is all but the noises. Private to
// src/field/evaluate.
#pragma once

#include "field/evaluate/block/block.h"

// The step `first`, and those that follow it in its stretch.
void run_stretch(const Block *block, int first);
void run_surface_rows(const Block *block, int index);
void run_callback(const Block *block, int index);
