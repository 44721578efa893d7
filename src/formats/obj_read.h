// Reading Wavefront OBJ files, with the colours of their materials.
#pragma once

#include "files/read.h"
#include "mesh/mesh.h"

// Gives the bytes of the MTL file of that name, which the reader frees, or NULL data if there is none. It
// fails only when the load must.
typedef bool MtlFinder(void *context, const char *name, Bytes *bytes, Error *error);

// Every object goes into the one mesh. Faces without normals are flat, unless they are in a smoothing group.
Mesh *obj_read(Bytes bytes, MtlFinder *find, void *context, Error *error);
