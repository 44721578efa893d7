#include "bind/volume/arithmetic.h"

#include "bind/field/field.h"
#include "bind/field/operations.h"
#include "bind/volume/sampling.h"
#include "bind/volume/volume.h"

// Where the samples of the volume at `index` lie. The sampling that made it gives the very same positions.
static VolumeSampling sampling_of(lua_State *L, int index) {
    const Volume *volume = bind_test(L, index, &VOLUME_CLASS);
    lua_getiuservalue(L, index, 1);
    const VolumeSampling *origin = bind_test(L, -1, &VOLUME_ORIGIN_CLASS);
    lua_pop(L, 1);
    if (origin) return *origin;
    VolumeSampling sampling = {.endpoint = !volume->tiles[0] && !volume->tiles[1] && !volume->tiles[2]};
    for (int axis = 0; axis < 3; axis++) {
        sampling.size[axis] = volume->size[axis], sampling.from[axis] = volume->from[axis];
        sampling.to[axis] = volume_position(volume, axis, volume->size[axis] - sampling.endpoint);
    }
    return sampling;
}

static int apply(lua_State *L, Operation op) {
    (void)op;
    int top = lua_gettop(L), leader = 2;
    while (!bind_test(L, leader, &VOLUME_CLASS)) leader++;
    Volume shape = *(const Volume *)bind_test(L, leader, &VOLUME_CLASS);
    VolumeSampling sampling = sampling_of(L, leader);
    PointCoordinates axes[AXIS_COUNT] = {0};
    Error error;
    for (int index = 2; index <= top; index++) {
        Field *field = bind_test(L, index, &FIELD_CLASS);
        const Volume *volume = field ? bind_push_sampled_volume(L, index, &sampling, &field, 1)
                                     : bind_test(L, index, &VOLUME_CLASS);
        if (volume->channels > 1)
            bind_error(L,
                       "arithmetic needs a volume of one channel, not %d; take one, as in volume:channel(1)",
                       volume->channels);
        if (!volume_agree(&shape, volume, volume->values, &error)) bind_fail(L, &error);
        axes[index - 2].floats = volume->values;
    }
    const Program *program = bind_program(L, bind_test(L, 1, &FIELD_CLASS));
    void **slot = bind_new(L, &VOLUME_CLASS);
    bind_volume_result(L, slot, volume_like(&shape, 1, &error), &error);
    Volume *result = *slot;
    bind_run_at_points(L, program, axes, volume_count(result), &(PointResults){.floats = result->values});
    return 1;
}

void bind_open_volume_arithmetic(lua_State *L) {
    static const SampledClass volumes = {&VOLUME_CLASS, apply};
    bind_add_pointwise(L, &volumes);
}
