// Meshes as Lua objects.
#pragma once

#include "bind/bind.h"
#include "mesh/mesh.h"

extern const BindClass MESH_CLASS;
