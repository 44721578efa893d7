// Fields in Lua. A field's user value keeps its inputs alive: a list of them, or the function it was made
// from.
#pragma once

#include "bind/core/bind.h"
#include "field/evaluate/sample.h"
#include "field/program/compile.h"

extern const BindClass FIELD_CLASS; // owns a Field

// Replaces the `count` values on top of the stack, each a field or a number, with a field made of them.
Field *bind_make_field(lua_State *L, Operation op, int count);

// Pushes the octave sum of what the function at this index returns for a seed. `tuned` has the stack index of
// each setting that is an input, or 0. Returns 1.
int bind_push_sum_of_fields(lua_State *L, const NoiseSettings *settings, const int tuned[TUNED_COUNT],
                            int function);
// Replaces the seed input on top of the stack with its field of OP_SEED.
void bind_make_seed_field(lua_State *L);

const Program *bind_program(lua_State *L, Field *field);
Interval bind_field_range(lua_State *L, Field *field, bool rounding);
// Runs the functions of nb.field.from on this thread.
Caller bind_caller(lua_State *L);
// Tells the caller that the field on top of the stack holds the function for this callback.
void bind_own_callback(lua_State *L, const Callback *callback);
// Pushes the function of a callback.
void bind_push_callback(lua_State *L, const Callback *callback);

// NULL unless the value is a field that is made of number inputs and numbers alone.
Field *bind_test_tunable(lua_State *L, int index);

double bind_coordinate(lua_State *L, int index, const char *name);
// To be called when a script gives a z or a w.
void bind_check_reads(lua_State *L, Field *field, int axis);
// Gives a hint if there is an argument at `index`, after all that the call `takes`.
void bind_hint_at_extra(lua_State *L, int index, const char *takes);
// Pushes an object that will own an Evaluator, and returns its empty slot.
void **bind_new_evaluator(lua_State *L);
// Every result of a program at `count` points, on all cores.
void bind_run_at_points(lua_State *L, const Program *program, const PointCoordinates axes[AXIS_COUNT],
                        size_t count, const PointResults *results);
// The field at `count` points. Leaves objects on the stack.
const double *bind_sample_points(lua_State *L, Field *field, const double *const axes[AXIS_COUNT], int count);

// The parts of a method that samples. Each reads the arguments from 2 on, and checks them against `field`.
// The first two push every result of the program, and return how many there are.
int bind_push_at_point(lua_State *L, Field *field, const Program *program);
int bind_push_at_points(lua_State *L, Field *field, const Program *program);
Sampling bind_read_sampling(lua_State *L, Field *field);
// Gives a hint if a Perlin noise is sampled only where it is 0.
void bind_check_lattice(lua_State *L, const Sampling *sampling, const Program *program);
// Pushes the owner of a workspace of sample.h.
void **bind_new_workspace(lua_State *L);
// Frees the workspace now, rather than when the collector gets to it, and raises the error unless `done`.
void bind_finish_sampling(lua_State *L, bool done, void **workspace, const Error *error);

void bind_open_caller(lua_State *L);
// The other parts of bind_open_field. Each has the table nb.field on top of the stack.
void bind_open_field_operations(lua_State *L);
void bind_open_field_sampling(lua_State *L);
void bind_open_field_range(lua_State *L);
void bind_open_field_points(lua_State *L);
void bind_open_field_from(lua_State *L);
