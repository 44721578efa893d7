// Gives the pointwise operations of fields to a class whose objects hold samples, such as grids.
#pragma once

#include "bind/core/bind.h"
#include "field/graph/operation.h"

typedef struct {
    const BindClass *class;
    // Pushes the result and returns 1. At 1 on the stack is the operation as a field, in which x, y and z
    // stand for the values from 2 on. Each of those is a field or an object of the class, and at least one is
    // an object.
    int (*apply)(lua_State *L, Operation op);
} SampledClass;

// Adds the methods and the operators, and lets a field's own take the class's objects.
void bind_add_pointwise(lua_State *L, const SampledClass *sampled);
