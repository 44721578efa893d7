// The operators and methods that make fields from fields. Most come straight from the table of operations.
#include "bind/color_field/blending.h"
#include "bind/field/field.h"
#include "bind/grid/grid.h"

static void check_operand(lua_State *L, int index, const char *name) {
    if (bind_test(L, index, &FIELD_CLASS)) return;
    if (bind_test(L, index, &GRID_CLASS))
        bind_error(L, "%s must be a field or a number, not a grid; use grid:to_field()", name);
    if (lua_type(L, index) != LUA_TNUMBER) bind_refuse(L, index, name, "a field or a number");
    bind_number(L, index, name);
}

static void check_argument(lua_State *L, int index, const char *method, const Parameter *parameter) {
    if (parameter->optional && lua_isnil(L, index)) {
        lua_pushnumber(L, parameter->fallback);
        lua_replace(L, index);
    }
    char name[64];
    snprintf(name, sizeof name, "%s: %s", method, parameter->name);
    if (!parameter->number_only)
        check_operand(L, index, name);
    else if (parameter->high == 0)
        bind_number(L, index, name);
    else
        bind_number_in(L, index, name, parameter->low, parameter->high);
}

static void check_together(lua_State *L, Operation op) {
    bool numbers = lua_type(L, 2) == LUA_TNUMBER && lua_type(L, 3) == LUA_TNUMBER;
    double first = lua_tonumber(L, 2), second = lua_tonumber(L, 3);
    if (op == OP_CLAMP && numbers && first > second)
        bind_error(L, "clamp: low (%g) is above high (%g)", first, second);
    if (op == OP_REMAP && first == second)
        bind_error(L, "remap: from_low and from_high must differ, but both are %g", first);
}

// A grid's field holds floats, but for the rounding of its interpolation. So a level moves to the end of the
// numbers that round to the same float as it does.
static void round_level(lua_State *L, Operation op) {
    double level = grid_level(lua_tonumber(L, 2));
    if (fabs(level) >= FLT_MAX) return;
    lua_pushnumber(L, (level + nextafterf((float)level, op == OP_ABOVE ? INFINITY : -INFINITY)) / 2);
    lua_replace(L, 2);
}

// The upvalue of these two is the Operation.
static int apply_method(lua_State *L) {
    Operation op = (Operation)lua_tointeger(L, lua_upvalueindex(1));
    const OperationFacts *method = &OPERATIONS[op];
    Field *subject = bind_check(L, 1, &FIELD_CLASS);
    if ((op == OP_SELECT || op == OP_MIX) && bind_has_color(L)) return bind_blend_colors(L, method->name);
    int arity = operation_arity(op);
    if (lua_gettop(L) > arity)
        bind_error(L, "%s takes %d arguments, not %d", method->name, arity - 1, lua_gettop(L) - 1);
    lua_settop(L, arity);
    bool needs[AXIS_COUNT] = {false};
    for (int i = 0; i < arity; i++) {
        needs[method->parameters[i].needs_axis] |= !lua_isnil(L, i + 1);
        if (i > 0) check_argument(L, i + 1, method->name, &method->parameters[i]);
    }
    check_together(L, op);
    for (int axis = AXIS_Z; axis < AXIS_COUNT; axis++)
        if (needs[axis]) bind_check_reads(L, subject, axis);
    bool is_mask = op == OP_ABOVE || op == OP_BELOW;
    if (is_mask && subject->op == OP_SURFACE && lua_type(L, 2) == LUA_TNUMBER) round_level(L, op);
    bind_make_field(L, op, arity);
    return 1;
}

static int apply_operator(lua_State *L) {
    Operation op = (Operation)lua_tointeger(L, lua_upvalueindex(1));
    if (bind_has_color(L)) return bind_blend_colors(L, OPERATIONS[op].name);
    int arity = operation_arity(op);
    lua_settop(L, arity);
    for (int i = 1; i <= arity; i++) check_operand(L, i, "what is combined with a field");
    bind_make_field(L, op, arity);
    return 1;
}

// Where a method's coordinates lie on the stack.
enum { AT_X = 2 + AXIS_X, AT_Y = 2 + AXIS_Y, AT_Z = 2 + AXIS_Z, AT_LAST_AXIS = 1 + AXIS_COUNT };

// Keeps x, which is at this index, y, and as many more coordinates as were given.
static void keep_given_axes(lua_State *L, int x) {
    int last = x + AXIS_COUNT - 1;
    while (last > x + AXIS_Y && lua_isnoneornil(L, last)) last--;
    lua_settop(L, last);
}

static void check_given_axes(lua_State *L, Field *subject) {
    for (int axis = AXIS_Z; axis < AXIS_COUNT; axis++)
        if (!lua_isnoneornil(L, AT_X + axis)) bind_check_reads(L, subject, axis);
}

static int scale(lua_State *L) {
    Field *subject = bind_check(L, 1, &FIELD_CLASS);
    bind_hint_at_extra(L, AT_LAST_AXIS + 1, "scale takes x, y, z and w");
    lua_settop(L, AT_LAST_AXIS);
    check_given_axes(L, subject);
    bool uniform = lua_isnil(L, AT_Y) && lua_isnil(L, AT_Z) && lua_isnil(L, AT_LAST_AXIS);
    for (int index = AT_X; index <= AT_LAST_AXIS; index++) {
        double fallback = uniform ? lua_tonumber(L, AT_X) : 1;
        check_argument(L, index, "scale",
                       &(Parameter){AXIS_NAMES[index - AT_X], A_COORDINATE, .optional = index > AT_X,
                                    .fallback = fallback});
        if (fabs(lua_tonumber(L, index)) < 1e-15)
            bind_error(L, "scale: a factor must not be 0, or within 1e-15 of it");
    }
    bind_make_field(L, OP_SCALE, AT_LAST_AXIS);
    return 1;
}

static int rotate(lua_State *L) {
    bind_check(L, 1, &FIELD_CLASS);
    static const char *const axes[] = {"x", "y", "z", NULL}; // a turn about w would have no one plane
    bind_coordinate(L, 2, "rotate: the angle");
    int axis = lua_isnoneornil(L, 3) ? AXIS_Z : bind_choice(L, 3, "rotate: the axis", axes);
    lua_settop(L, 2);
    lua_pushinteger(L, axis);
    bind_make_field(L, OP_ROTATE, 3);
    return 1;
}

static int at(lua_State *L) {
    Field *subject = bind_check(L, 1, &FIELD_CLASS);
    bind_hint_at_extra(L, AT_LAST_AXIS + 1, "at takes x, y, z and w");
    keep_given_axes(L, AT_X);
    for (int index = AT_X; index <= lua_gettop(L); index++)
        check_argument(L, index, "at", &(Parameter){AXIS_NAMES[index - AT_X]});
    check_given_axes(L, subject);
    bind_make_field(L, OP_AT, lua_gettop(L));
    return 1;
}

static int derivative(lua_State *L) {
    bind_check(L, 1, &FIELD_CLASS);
    int axis = bind_choice(L, 2, "derivative: the axis", AXIS_NAMES);
    lua_settop(L, 1);
    lua_pushinteger(L, axis);
    bind_make_field(L, OP_DERIVATIVE, 2);
    return 1;
}

static int curve(lua_State *L) {
    bind_check(L, 1, &FIELD_CLASS);
    int count = bind_pure_list(L, 2, "a curve's points");
    if (count < 2 || count > CURVE_MAX_POINTS)
        bind_error(L, "a curve needs 2 to %d points, not %d", CURVE_MAX_POINTS, count);
    double pairs[2 * CURVE_MAX_POINTS];
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, 2, i + 1);
        bind_numbers(L, lua_gettop(L), "each point of a curve", 2, &pairs[2 * i]);
        if (fmax(fabs(pairs[2 * i]), fabs(pairs[2 * i + 1])) > 1e15)
            bind_error(L, "a curve's points must be within 1e15 of 0");
        lua_pop(L, 1);
    }
    lua_settop(L, 1);
    Field *field = bind_make_field(L, OP_CURVE, 1);
    Error error;
    field->data = curve_new(pairs, count, &error);
    return field->data ? 1 : bind_fail(L, &error);
}

static int constant(lua_State *L) {
    bind_number(L, 1, "a constant field's value");
    lua_settop(L, 1);
    bind_make_field(L, OP_CONSTANT, 1);
    return 1;
}

static int distance(lua_State *L) {
    bind_hint_at_extra(L, 1 + AXIS_COUNT, "nb.field.distance takes x, y, z and w");
    keep_given_axes(L, 1);
    for (int index = 1; index <= lua_gettop(L); index++)
        check_argument(L, index, "nb.field.distance", &(Parameter){AXIS_NAMES[index - 1], A_COORDINATE});
    bind_make_field(L, OP_DISTANCE, lua_gettop(L));
    return 1;
}

// Adds the operations that are called in this way to the table on top of the stack.
static void add_operations(lua_State *L, Call call, lua_CFunction apply) {
    for (int op = 0; op < OPERATION_COUNT; op++) {
        if (OPERATIONS[op].call != call) continue;
        lua_pushinteger(L, op);
        lua_pushcclosure(L, apply, 1);
        lua_setfield(L, -2, OPERATIONS[op].name);
    }
}

void bind_open_field_operations(lua_State *L) {
    static const luaL_Reg functions[] = {{"constant", constant}, {"distance", distance}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"scale", scale},           {"rotate", rotate}, {"at", at},
                                       {"derivative", derivative}, {"curve", curve},   {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    bind_add_methods(L, &FIELD_CLASS, methods);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &FIELD_CLASS);
    add_operations(L, CALL_OPERATOR, apply_operator);
    lua_getfield(L, -1, "__index");
    add_operations(L, CALL_METHOD, apply_method);
    lua_pop(L, 2);
}
