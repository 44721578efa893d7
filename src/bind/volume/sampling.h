// The bindings that sample a field, or the channels of a colour field, as a volume or a cube map.
#pragma once

#include "bind/core/bind.h"
#include "field/evaluate/sample_volume.h"
#include "field/graph/field.h"

// Whether the options of `sample`, the second argument, have three numbers for the size or a corner.
bool bind_asks_for_volume(lua_State *L);

// Each is the whole of a method, whose options are the second argument. One channel is data, and three or
// four are a colour. `whole` reads all the axes that they do.
int bind_sample_volume(lua_State *L, Field *whole, Field *const *channels, int count);
int bind_sample_cubemap(lua_State *L, Field *whole, Field *const *channels, int count);

// Pushes a volume of the field or colour field at the absolute index `source`, over objects of its own.
Volume *bind_push_sampled_volume(lua_State *L, int source, const VolumeSampling *sampling,
                                 Field *const *channels, int count);

// Adds `cubemap` to fields.
void bind_open_volume_sampling(lua_State *L);

// Gives a hint if the samples lie only where Perlin noise is 0. `values` has room for SAMPLING_PROBES times
// the program's steps.
void bind_check_box_lattice(lua_State *L, const VolumeSampling *sampling, const Program *program,
                            double *values);
