// The operators and methods that make fields from fields. Most come straight from the table of operations,
// and the pointwise ones also serve the classes that hold samples.
#include "bind/field/operations.h"

#include <string.h>

#include "bind/color_field/blending.h"
#include "bind/field/field.h"
#include "bind/field/tunable.h"
#include "bind/grid/grid.h"

static const char SAMPLED[] = "__sampled"; // where a metatable keeps its SampledClass

// The class of the first argument that holds samples, if the operation can take one.
static const SampledClass *find_sampled(lua_State *L, Operation op) {
    for (int index = 1; OPERATIONS[op].role == ROLE_POINTWISE && index <= lua_gettop(L); index++) {
        if (lua_type(L, index) != LUA_TUSERDATA || luaL_getmetafield(L, index, SAMPLED) == LUA_TNIL) continue;
        const SampledClass *sampled = lua_touserdata(L, -1);
        lua_pop(L, 1);
        if (bind_test(L, index, sampled->class)) return sampled;
    }
    return NULL;
}

static void check_operand(lua_State *L, int index, const char *name, const SampledClass *sampled) {
    if (bind_test(L, index, &FIELD_CLASS) || (sampled && bind_test(L, index, sampled->class))) return;
    if (!sampled && bind_test(L, index, &GRID_CLASS))
        bind_error(L, "%s must be a field or a number, not a grid; use grid:to_field()", name);
    if (sampled && strcmp(bind_type_name(L, index), "color field") == 0)
        bind_error(L, "%s cannot be a colour field; make a field of the %s first, with to_field()", name,
                   sampled->class->name);
    if (lua_type(L, index) != LUA_TNUMBER)
        bind_refuse(L, index, name,
                    sampled ? lua_pushfstring(L, "a %s, a field or a number", sampled->class->name)
                            : "a field or a number");
    bind_number(L, index, name);
}

static void check_argument(lua_State *L, int index, const char *method, const Parameter *parameter,
                           const SampledClass *sampled) {
    if (parameter->optional && lua_isnil(L, index)) {
        lua_pushnumber(L, parameter->fallback);
        lua_replace(L, index);
    }
    char name[64];
    snprintf(name, sizeof name, "%s: %s", method, parameter->name);
    if (!parameter->number_only)
        check_operand(L, index, name, sampled);
    else
        bind_tunable_in(L, index, name, parameter->low, parameter->high);
}

static bool is_one_number(lua_State *L, int index) {
    return lua_type(L, index) == LUA_TNUMBER || bind_test_tunable(L, index);
}

static void check_together(lua_State *L, Operation op) {
    if (!is_one_number(L, 2) || !is_one_number(L, 3)) return;
    double first = bind_default_of(L, 2), second = bind_default_of(L, 3);
    if (op == OP_CLAMP && first > second) bind_error(L, "clamp: low (%g) is above high (%g)", first, second);
    if (op == OP_REMAP && first == second)
        bind_error(L, "remap: from_low and from_high must differ, but both are %g", first);
}

// Samples are floats, so a level that they are compared with is rounded to one. A grid's field holds floats
// too, but for the rounding of its interpolation: there the level moves to the end of the numbers that round
// to that float.
static void round_level(lua_State *L, Operation op, const Field *subject) {
    double given = bind_default_of(L, 2), level = grid_level(given);
    if ((subject && subject->op != OP_SURFACE) || fabs(level) >= FLT_MAX) return;
    double next = subject ? nextafterf((float)level, op == OP_ABOVE ? INFINITY : -INFINITY) : level;
    if (bind_test_tunable(L, 2)) {
        lua_pushvalue(L, 2);
        lua_pushnumber(L, (level + next) / 2 - given);
        bind_make_field(L, OP_ADD, 2);
    } else {
        lua_pushnumber(L, (level + next) / 2);
    }
    lua_replace(L, 2);
}

// Makes the field of all the arguments, or with `sampled` leaves the stack as its `apply` takes it.
static Field *make_operation(lua_State *L, Operation op, const SampledClass *sampled) {
    int arity = lua_gettop(L);
    if (!sampled) return bind_make_field(L, op, arity);
    for (int index = 1, axis = 0; index <= arity; index++) {
        if (is_one_number(L, index)) {
            lua_pushvalue(L, index);
            continue;
        }
        lua_pushinteger(L, axis++);
        bind_make_field(L, OP_COORDINATE, 1);
    }
    Field *formula = bind_make_field(L, op, arity);
    for (int index = arity; index >= 1; index--)
        if (is_one_number(L, index)) lua_remove(L, index);
    lua_insert(L, 1);
    return formula;
}

// A field's methods refuse extra arguments. A grid's pass over them, as its other methods do.
static void report_extra(lua_State *L, const char *method, int wanted, bool is_error) {
    const char *text = lua_pushfstring(L, "%s takes %d argument%s, not %d", method, wanted,
                                       wanted == 1 ? "" : "s", lua_gettop(L) - 1);
    if (is_error) bind_error(L, "%s", text);
    bind_hint(L, "%s, so the rest change nothing", text);
}

// The upvalues of these three are the Operation and the class whose method it is.
static int apply_method(lua_State *L) {
    Operation op = (Operation)lua_tointeger(L, lua_upvalueindex(1));
    const OperationFacts *method = &OPERATIONS[op];
    bind_check(L, 1, lua_touserdata(L, lua_upvalueindex(2)));
    Field *subject = bind_test(L, 1, &FIELD_CLASS);
    const SampledClass *sampled = find_sampled(L, op);
    if ((op == OP_SELECT || op == OP_MIX) && subject && bind_has_color(L))
        return bind_blend_colors(L, method->name);
    int arity = operation_arity(op);
    if (lua_gettop(L) > arity) report_extra(L, method->name, arity - 1, subject != NULL);
    lua_settop(L, arity);
    bool needs[AXIS_COUNT] = {false};
    for (int i = 0; i < arity; i++) {
        needs[method->parameters[i].needs_axis] |= !lua_isnil(L, i + 1);
        if (i > 0) check_argument(L, i + 1, method->name, &method->parameters[i], sampled);
    }
    check_together(L, op);
    for (int axis = AXIS_Z; axis < AXIS_COUNT; axis++)
        if (needs[axis]) bind_check_reads(L, subject, axis);
    if ((op == OP_ABOVE || op == OP_BELOW) && is_one_number(L, 2)) round_level(L, op, subject);
    make_operation(L, op, sampled);
    return sampled ? sampled->apply(L, op) : 1;
}

static int apply_operator(lua_State *L) {
    Operation op = (Operation)lua_tointeger(L, lua_upvalueindex(1));
    lua_settop(L, operation_arity(op));
    const SampledClass *sampled = find_sampled(L, op);
    if (!sampled && bind_has_color(L)) return bind_blend_colors(L, OPERATIONS[op].name);
    char name[64];
    snprintf(name, sizeof name, "what is combined with a %s",
             (sampled ? sampled->class : &FIELD_CLASS)->name);
    for (int i = 1; i <= lua_gettop(L); i++) check_operand(L, i, name, sampled);
    make_operation(L, op, sampled);
    return sampled ? sampled->apply(L, op) : 1;
}

static int apply_curve(lua_State *L) {
    bind_check(L, 1, lua_touserdata(L, lua_upvalueindex(2)));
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
    const SampledClass *sampled = find_sampled(L, OP_CURVE);
    Field *field = make_operation(L, OP_CURVE, sampled);
    Error error;
    field->data = curve_new(pairs, count, &error);
    if (!field->data) return bind_fail(L, &error);
    return sampled ? sampled->apply(L, OP_CURVE) : 1;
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
        if (uniform) lua_copy(L, AT_X, index);
        check_argument(
            L, index, "scale",
            &(Parameter){AXIS_NAMES[index - AT_X], A_COORDINATE, .optional = index > AT_X, .fallback = 1},
            NULL);
        if (fabs(bind_default_of(L, index)) < 1e-15)
            bind_error(L, "scale: a factor must not be 0, or within 1e-15 of it");
    }
    bind_make_field(L, OP_SCALE, AT_LAST_AXIS);
    return 1;
}

static int rotate(lua_State *L) {
    bind_check(L, 1, &FIELD_CLASS);
    static const char *const axes[] = {"x", "y", "z", NULL}; // a turn about w would have no one plane
    bind_tunable_in(L, 2, "rotate: the angle", -LIMIT_COORDINATE, LIMIT_COORDINATE);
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
        check_argument(L, index, "at", &(Parameter){AXIS_NAMES[index - AT_X]}, NULL);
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

static int constant(lua_State *L) {
    bind_tunable_in(L, 1, "a constant field's value", 0, 0);
    lua_settop(L, 1);
    bind_make_field(L, OP_CONSTANT, 1);
    return 1;
}

static int distance(lua_State *L) {
    bind_hint_at_extra(L, 1 + AXIS_COUNT, "nb.field.distance takes x, y, z and w");
    keep_given_axes(L, 1);
    for (int index = 1; index <= lua_gettop(L); index++)
        check_argument(L, index, "nb.field.distance", &(Parameter){AXIS_NAMES[index - 1], A_COORDINATE},
                       NULL);
    bind_make_field(L, OP_DISTANCE, lua_gettop(L));
    return 1;
}

// Fields take every operation of the table, and other classes those that are pointwise.
static void add_operations(lua_State *L, const BindClass *class) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, class);
    lua_getfield(L, -1, "__index");
    for (int op = 0; op < OPERATION_COUNT; op++) {
        const OperationFacts *facts = &OPERATIONS[op];
        lua_CFunction apply = facts->call == CALL_OPERATOR ? apply_operator
                              : facts->call == CALL_METHOD ? apply_method
                              : op == OP_CURVE             ? apply_curve
                                                           : NULL;
        if (!apply || (class != &FIELD_CLASS && facts->role != ROLE_POINTWISE)) continue;
        lua_pushinteger(L, op);
        lua_pushlightuserdata(L, (void *)class);
        lua_pushcclosure(L, apply, 2);
        lua_setfield(L, facts->call == CALL_OPERATOR ? -3 : -2, facts->name);
    }
    lua_pop(L, 2);
}

void bind_add_pointwise(lua_State *L, const SampledClass *sampled) {
    bind_class(L, sampled->class);
    add_operations(L, sampled->class);
    lua_rawgetp(L, LUA_REGISTRYINDEX, sampled->class);
    lua_pushlightuserdata(L, (void *)sampled);
    lua_setfield(L, -2, SAMPLED);
    lua_pop(L, 1);
}

void bind_open_field_operations(lua_State *L) {
    static const luaL_Reg functions[] = {{"constant", constant}, {"distance", distance}, {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"scale", scale}, {"rotate", rotate}, {"at", at}, {"derivative", derivative}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    bind_add_methods(L, &FIELD_CLASS, methods);
    add_operations(L, &FIELD_CLASS);
}
