// The class of fields, and what can be asked of one at a point.
#include "bind/field/field.h"

#include "base/limits.h"
#include "field/evaluate/point.h"
#include "field/evaluate/range.h"

enum { SMALL_PROGRAM = 256 };

Field *bind_make_field(lua_State *L, Operation op, int count) {
    int first = lua_gettop(L) - count + 1;
    Operand inputs[OPERATION_MAX_INPUTS];
    for (int i = 0; i < count; i++)
        inputs[i] = (Operand){bind_test(L, first + i, &FIELD_CLASS), lua_tonumber(L, first + i)};
    void **slot = bind_new(L, &FIELD_CLASS);
    Error error;
    *slot = field_new(op, inputs, count, &error);
    if (!*slot) bind_fail(L, &error);
    lua_insert(L, first);
    lua_createtable(L, count, 0);
    lua_insert(L, first + 1);
    for (int i = count; i > 0; i--) lua_rawseti(L, first + 1, i);
    lua_setiuservalue(L, first, 1);
    return *slot;
}

const Program *bind_program(lua_State *L, Field *field) {
    Error error;
    if (!field->program && !field_program(field, &error)) bind_fail(L, &error);
    return field->program;
}

static void release_evaluator(void *evaluator) { evaluator_free(evaluator); }

void **bind_new_evaluator(lua_State *L) {
    static const BindClass EVALUATOR_CLASS = {"evaluator", NULL, NULL, release_evaluator};
    bind_class(L, &EVALUATOR_CLASS);
    return bind_new(L, &EVALUATOR_CLASS);
}

Interval bind_field_range(lua_State *L, Field *field, bool rounding) {
    Interval range;
    Error error;
    if (!program_range(bind_program(L, field), rounding, &range, &error)) bind_fail(L, &error);
    return range;
}

Field *bind_test_tunable(lua_State *L, int index) {
    Field *field = bind_test(L, index, &FIELD_CLASS);
    return field && field->input && !field->varies ? field : NULL;
}

double bind_coordinate(lua_State *L, int index, const char *name) {
    return bind_number_in(L, index, name, -LIMIT_COORDINATE, LIMIT_COORDINATE);
}

void bind_check_reads(lua_State *L, Field *field, int axis) {
    if (field->was_given[axis]) return;
    int dimensions = bind_program(L, field)->dimensions;
    if (dimensions > axis) return;
    field->was_given[axis] = true;
    bind_hint(L,
              "this field has only %s dimensions, so %s changes nothing; make its noise with dimensions = %d",
              dimensions == 2 ? "two" : "three", AXIS_NAMES[axis], axis + 1);
}

void bind_hint_at_extra(lua_State *L, int index, const char *takes) {
    if (!lua_isnoneornil(L, index)) bind_hint(L, "%s, so the coordinate after that changes nothing", takes);
}

// Asks Lua as little as it can, since that is much of what a point call costs.
static inline void read_point(lua_State *L, Field *field, double point[AXIS_COUNT]) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) point[axis] = 0;
    int given = lua_gettop(L) - 1;
    for (int axis = 0; axis < AXIS_COUNT && (axis == AXIS_X || axis < given); axis++) {
        int type = lua_type(L, axis + 2);
        if (type == LUA_TNIL && axis > AXIS_X) continue;
        point[axis] = type == LUA_TNUMBER ? lua_tonumber(L, axis + 2) : NAN;
        if (!(fabs(point[axis]) <= LIMIT_COORDINATE)) bind_coordinate(L, axis + 2, AXIS_NAMES[axis]);
        if (axis >= AXIS_Z) bind_check_reads(L, field, axis);
    }
    if (given > AXIS_COUNT) bind_hint_at_extra(L, 2 + AXIS_COUNT, "a field takes x, y, z and w");
}

static int push_results(lua_State *L, const Program *program, const double point[AXIS_COUNT], int count) {
    double few[SMALL_PROGRAM];
    double *values = program->count <= SMALL_PROGRAM ? few : bind_scratch(L, program->count, sizeof *values);
    Caller caller = bind_caller(L);
    program_run(program, point, &caller, values);
    for (int i = 0; i < count; i++) lua_pushnumber(L, values[program->results[i]] + 0); // never -0
    return count;
}

int bind_push_at_point(lua_State *L, Field *field, const Program *program) {
    double point[AXIS_COUNT];
    read_point(L, field, point);
    return push_results(L, program, point, program->result_count);
}

static int call(lua_State *L) {
    Field *field = bind_check(L, 1, &FIELD_CLASS);
    double point[AXIS_COUNT];
    read_point(L, field, point);
    if (field->op != OP_NOISE || cellular_is_place(((Noise *)field->data)->settings.output))
        return push_results(L, bind_program(L, field), point, 1);
    lua_pushnumber(L, noise_at(field->data, 1, point)); // the commonest call needs no program
    return 1;
}

static int gradient(lua_State *L) {
    Field *field = bind_check(L, 1, &FIELD_CLASS);
    double point[AXIS_COUNT];
    read_point(L, field, point);
    Error error;
    const Program *program = field_gradient_program(field, &error);
    if (!program) return bind_fail(L, &error);
    return push_results(L, program, point, bind_program(L, field)->reads[AXIS_W] ? AXIS_COUNT : AXIS_W);
}

static int dimensions(lua_State *L) {
    lua_pushinteger(L, bind_program(L, bind_check(L, 1, &FIELD_CLASS))->dimensions);
    return 1;
}

static int describe(lua_State *L) {
    Field *field = bind_check(L, 1, &FIELD_CLASS);
    Interval bounds = bind_field_range(L, field, true);
    char text[96];
    snprintf(text, sizeof text, "field (%dD, from %.4g to %.4g)", field->program->dimensions, bounds.low + 0,
             bounds.high + 0);
    lua_pushstring(L, text);
    return 1;
}

static int describe_input(lua_State *L) {
    const Field *field = bind_test_tunable(L, 1);
    if (!field) return 0;
    lua_pushfstring(L, "%sthe input '%s': this cannot be set at run time",
                    field->op == OP_INPUT ? "" : "a value made from ",
                    ((const NumberInput *)field->input->data)->name);
    return 1;
}

static int refuse_comparison(lua_State *L) {
    const Field *field = bind_test_tunable(L, bind_test(L, 1, &FIELD_CLASS) ? 1 : 2);
    if (field)
        bind_error(L,
                   "this comparison needs the input '%s' as a plain number; to choose at run time, use "
                   "input:above(x):select(yes, no)",
                   ((const NumberInput *)field->input->data)->name);
    return bind_error(L, "a field cannot be compared with < or >; f:below(x) and f:above(x) give masks");
}

static void release(void *field) { field_free(field); }

static const luaL_Reg METHODS[] = {{"gradient", gradient}, {"dimensions", dimensions}, {NULL, NULL}};
static const luaL_Reg METAMETHODS[] = {{"__call", call},
                                       {"__tostring", describe},
                                       {"__describe", describe_input},
                                       {"__lt", refuse_comparison},
                                       {"__le", refuse_comparison},
                                       {NULL, NULL}};
const BindClass FIELD_CLASS = {"field", METHODS, METAMETHODS, release};
