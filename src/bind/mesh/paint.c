// The binding that colours a mesh, with one colour or a colour field.
#include "mesh/paint.h"

#include "bind/color_field/color_field.h"
#include "bind/mesh/mesh.h"
#include "mesh/combine.h"

static int paint_by_field(lua_State *L, const Mesh *mesh, int index) {
    Caller caller = bind_caller(L);
    Painter painter = {bind_color_program(L, bind_test(L, index, &COLOR_FIELD_CLASS)), .caller = &caller};
    void **evaluator = bind_new_evaluator(L), **slot = bind_new(L, &MESH_CLASS);
    Error error;
    bool painted = (*slot = mesh_paint(mesh, COLOR_WHITE, &error)) &&
                   (painter.evaluator = *evaluator = evaluator_for_points(painter.program, &error)) &&
                   mesh_paint_by_field(*slot, &painter, &error);
    evaluator_free(*evaluator);
    *evaluator = NULL;
    return painted ? 1 : bind_fail(L, &error);
}

static int paint(lua_State *L) {
    const Mesh *mesh = bind_check(L, 1, &MESH_CLASS);
    if (bind_test(L, 2, &COLOR_FIELD_CLASS)) return paint_by_field(L, mesh, 2);
    if (lua_isuserdata(L, 2))
        bind_refuse(L, 2, "the paint", "a colour or a colour field, such as f:ramp(ramp)");
    Color color = bind_color(L, 2, "the colour");
    void **slot = bind_new(L, &MESH_CLASS);
    Error error;
    return bind_mesh_result(L, slot, mesh_paint(mesh, color, &error), &error);
}

void bind_mesh_paint(lua_State *L) {
    bind_add_methods(L, &MESH_CLASS, (luaL_Reg[]){{"paint", paint}, {NULL, NULL}});
}
