// Closes a smooth solid where it meets the box, by marching squares. Private to src/mesh/solid.
//
// A wall has vertices of its own, at the surface's very positions, so that the edge between them is sharp.
#pragma once

#include "mesh/solid/draft.h"

// Bytes of working memory, which lasts from one call to the next.
size_t walls_memory(const SolidJob *job);

// Each needs the surface's vertices on its slices, and between them.
bool walls_add_side_vertices(Draft *draft, void *memory, const Slice *slice);
bool walls_add_sides(Draft *draft, void *memory, const Slice *before, const Slice *slice);
// The wall that lies in the box's first or last slice.
bool walls_add_end(Draft *draft, void *memory, const Slice *slice);
