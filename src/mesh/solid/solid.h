// The solid where a field is below 0, as a smooth mesh or in merged blocks. What is not a number is air.
//
// The box is swept along z in slabs, which share the cores. Each leaves a piece, and the pieces are joined in
// order, so the mesh is the same for any number of workers.
#pragma once

#include "mesh/mesh.h"
#include "mesh/solid/settings.h"

// A callback may jump out, so the memory that it works in is left in `workspace` for the caller to free.
Mesh *solid_build(const SolidSettings *settings, void **workspace, Error *error);
void solid_free_workspace(void *workspace);
