// What to write for the names of p5.js, Shadertoy and JavaScript. In each answer, "$" stands for the name.
#pragma once

#include "script/errors/tokens.h"

// Each gives NULL for a name that it does not know.
const char *foreign_global(Token name);
const char *foreign_list_member(Token name); // of a list or a string
// A function of numbers, for a field f or a grid g.
const char *foreign_field_function(Token name);
const char *foreign_grid_function(Token name);
