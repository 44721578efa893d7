// Seeds, for every binding that takes one: a whole number modulo 2^32, a string, or a seed input.
#pragma once

#include "bind/core/options.h"
#include "field/graph/input.h"

extern const BindClass SEED_CLASS; // owns a Seed

// An input gives its default.
uint32_t bind_seed(lua_State *L, int index, const char *name);
OptionReader option_seed; // uint32_t

void bind_push_seed_input(lua_State *L, const SeedTerm *input);
// Replaces the two seeds on top of the stack with one, which is a whole number unless either holds an input.
void bind_combine_seeds(lua_State *L, SeedOp op);
// Like bind_seed, for a caller that passes an input on to exported code.
uint32_t bind_open_seed(lua_State *L, int index, const char *name);
// Gives, and forgets, the first line at which bind_seed took each input for its default.
int bind_seeds_taken(lua_State *L);
// The name of the first input in a seed.
const char *seed_input_name(const Seed *seed);
