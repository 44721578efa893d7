// The operations of operations.def: their ids, and what is known of each without compiling it.
#pragma once

#include <stdbool.h>

#include "base/axes.h"
#include "base/limits.h"

typedef enum {
#define OPERATION(role, id, ...) id,
#include "field/graph/operations.def"
} Operation;

enum { OPERATION_MAX_INPUTS = 2 + AXIS_COUNT }; // an octave's field, its scale, and an offset on each axis

typedef enum { ROLE_SOURCE, ROLE_POINTWISE, ROLE_MOVE, ROLE_DERIVATIVE } Role;

// How a script reaches it. By hand means that a binding of its own reads the arguments.
typedef enum { CALL_METHOD, CALL_OPERATOR, CALL_BY_HAND } Call;

// What one input may be. Unless `number_only`, any field will do; otherwise only one that stands for a
// number which is set at run time.
typedef struct {
    const char *name;
    bool number_only, optional;
    int needs_axis;             // z or w, if giving it makes sense only for a field that reads that
    double fallback, low, high; // when both bounds are 0, any finite number
} Parameter;

#define ANY_NUMBER .number_only = true
#define A_COORDINATE ANY_NUMBER, .low = -LIMIT_COORDINATE, .high = LIMIT_COORDINATE
#define A_LENGTH ANY_NUMBER, .low = 1e-15, .high = 1e15
#define A_WIDTH ANY_NUMBER, .high = 1e15
#define A_SHARE ANY_NUMBER, .high = 1
#define AN_AXIS ANY_NUMBER, .high = AXIS_COUNT - 1
#define BY_DEFAULT(value) .optional = true, .fallback = (value)

typedef struct {
    const char *name;
    Role role;
    Call call;
    Parameter parameters[OPERATION_MAX_INPUTS];
} OperationFacts;

extern const OperationFacts OPERATIONS[];
extern const int OPERATION_COUNT;

// The number of its parameters.
int operation_arity(Operation op);
