// Volumes and cube maps in Lua. The user value of one that was sampled from a field is an origin, whose own
// user value is that field.
#pragma once

#include "bind/core/options.h"
#include "volume/volume.h"

extern const BindClass VOLUME_CLASS, CUBEMAP_CLASS; // each owns a Volume
extern const BindClass VOLUME_ORIGIN_CLASS;         // owns a VolumeSampling; scripts never see one

// Either of the two.
Volume *bind_check_samples(lua_State *L, int index);
// Puts a new volume into the slot of the object on top of the stack, or raises the error. Returns 1.
int bind_volume_result(lua_State *L, void **slot, Volume *volume, const Error *error);

OptionReader option_box_size;   // int[3], from n or {width, height, depth}, each up to `high` if set
OptionReader option_box_corner; // double[3], from {x, y, z}
