// Takes volumes apart into grids, images and fields, and puts them together.
#pragma once

#include "bind/core/bind.h"

// Methods of each class, and what goes into native.support.volumes.
extern const luaL_Reg VOLUME_PART_METHODS[], CUBEMAP_PART_METHODS[], VOLUME_PART_FUNCTIONS[];
