// Light enters the box from 14 directions: through its faces and its corners. Each is swept once through a
// coarse lattice, in which a cell of air takes the mean of its neighbours upstream, so the light spreads as a
// cone. A vertex then sums what arrives just in front of it, by the cosine of each direction.
#include "mesh/solid/daylight.h"

#include <string.h>

#include "base/cancel.h"
#include "mesh/solid/lights.h"

enum { MOST_CELLS = 64, BORDER = 2, FULL = 255, VERTICES_AT_ONCE = 4096 };

typedef struct {
    uint8_t light[LANES]; // from each direction; the last lane is FULL in air
} Cell;

// The lattice has a border of open air outside the box.
typedef struct {
    int size[3];
    ptrdiff_t steps[3];
    size_t count;
    float per_length[3]; // cells in a unit
    Cell *cells;
} LightLattice;

static LightLattice lattice_of(const SolidJob *job) {
    LightLattice lattice = {.count = 1, .cells = job->daylight.data};
    double sides[3], longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        const Ruler *ruler = &job->rulers[axis];
        sides[axis] = (double)ruler->planes[ruler->cells] - ruler->planes[0];
        longest = fmax(longest, sides[axis]);
    }
    for (int axis = 0; axis < 3; axis++) {
        int cells = (int)fmin(ceil(MOST_CELLS * sides[axis] / longest), job->rulers[axis].cells);
        lattice.size[axis] = cells + 2 * BORDER;
        lattice.per_length[axis] = (float)(cells / sides[axis]);
        lattice.steps[axis] = (ptrdiff_t)lattice.count;
        lattice.count *= lattice.size[axis];
    }
    return lattice;
}

static bool find_rock_in_slice(SolidJob *job, int k, int worker) {
    SolidWorker *own = &job->workers[worker];
    LightLattice lattice = lattice_of(job);
    double centers[3][MOST_CELLS];
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < lattice.size[axis] - 2 * BORDER; i++)
            centers[axis][i] =
                job->rulers[axis].origin + job->rulers[axis].planes[0] + (i + 0.5) / lattice.per_length[axis];
    Slab slab = {{lattice.size[0] - 2 * BORDER, lattice.size[1] - 2 * BORDER, 1},
                 {centers[0], centers[1], centers[2] + k},
                 job->settings.w};
    if (!buffer_reserve(&own->scratch, (size_t)MOST_CELLS * MOST_CELLS, sizeof(float), &own->error))
        return false;
    float *values = own->scratch.data;
    if (!evaluate_slab(job->on_lattice, worker, &slab, &(SlabResults){values, MOST_CELLS},
                       job->settings.caller))
        return cancel_poll(&own->error);
    for (int j = 0; j < slab.size[1]; j++) {
        Cell *row =
            lattice.cells + (k + BORDER) * lattice.steps[2] + (j + BORDER) * lattice.steps[1] + BORDER;
        for (int i = 0; i < slab.size[0]; i++)
            if (values[j * MOST_CELLS + i] < 0) row[i] = (Cell){0};
    }
    return true;
}

// Six ways to go upstream: along each axis twice for a corner, and for a face straight on or to one side.
static void find_upstream(const LightLattice *lattice, int direction, ptrdiff_t upstream[6]) {
    for (int way = 0; way < 6; way++) {
        int axis = way / 2, face = direction / 2;
        if (direction >= 6)
            upstream[way] = (int)DIRECTIONS[axis][direction] * lattice->steps[axis];
        else
            upstream[way] =
                (int)DIRECTIONS[face][direction] * lattice->steps[face] + (axis == face ? 0
                                                                           : way & 1    ? lattice->steps[axis]
                                                                                     : -lattice->steps[axis]);
    }
}

// `light` has room for a float for each cell.
static void sweep_light(LightLattice lattice, int direction, float *light) {
    for (size_t at = 0; at < lattice.count; at++) light[at] = FULL;
    ptrdiff_t upstream[6], start = 0, steps[3];
    find_upstream(&lattice, direction, upstream);
    int counts[3],
        slowest = direction < 6 ? direction / 2 : AXIS_Z; // a face's light goes a whole layer at a time
    for (int axis = 0; axis < 3; axis++) {
        int loop = axis == slowest ? 2 : axis - (axis > slowest);
        bool is_backwards = DIRECTIONS[axis][direction] > 0;
        counts[loop] = lattice.size[axis] - 2;
        steps[loop] = is_backwards ? -lattice.steps[axis] : lattice.steps[axis];
        start += (is_backwards ? counts[loop] : 1) * lattice.steps[axis];
    }
    for (int k = 0; k < counts[2]; k++)
        for (int j = 0; j < counts[1]; j++)
            for (ptrdiff_t i = 0, at = start + k * steps[2] + j * steps[1]; i < counts[0];
                 i++, at += steps[0]) {
                const float *here = light + at;
                float sum = (here[upstream[2]] + here[upstream[3]]) + (here[upstream[4]] + here[upstream[5]]);
                float mean = (sum + (here[upstream[0]] + here[upstream[1]])) * (1.0F / 6);
                light[at] = lattice.cells[at].light[LANES - 1] && mean > 0.01F ? mean : 0;
                lattice.cells[at].light[direction] = (uint8_t)(light[at] + 0.5F);
            }
}

// Blends the eight cells round a point one cell out from the surface, leaving out those of rock.
static float light_at(const SolidJob *job, const LightLattice *lattice, Vec3 position, Vec3 normal) {
    const float point[] = {position.x, position.y, position.z}, out[] = {normal.x, normal.y, normal.z};
    const Cell *first = lattice->cells;
    float shares[3][2], sums[LANES] = {0};
    for (int axis = 0; axis < 3; axis++) {
        float place = (point[axis] - job->rulers[axis].planes[0]) * lattice->per_length[axis] + out[axis] +
                      (BORDER - 0.5F);
        int cell = (int)place;
        shares[axis][1] = place - (float)cell;
        shares[axis][0] = 1 - shares[axis][1];
        first += cell * lattice->steps[axis];
    }
    for (int corner = 0; corner < 8; corner++) {
        int x = corner & 1, y = corner >> 1 & 1, z = corner >> 2;
        const Cell *cell = first + x + y * lattice->steps[1] + z * lattice->steps[2];
        float share = shares[0][x] * shares[1][y] * shares[2][z];
        for (int lane = 0; lane < LANES; lane++) sums[lane] += share * (float)cell->light[lane];
    }
    float received = 0, possible = 0;
    for (int d = 0; d < DIRECTION_COUNT; d++) {
        float cosine = light_cosine(d, normal);
        received += cosine * sums[d], possible += cosine * sums[LANES - 1];
    }
    return possible > 0 ? received / possible : 0;
}

static bool light_vertices(SolidJob *job, int item, int worker) {
    (void)worker;
    Mesh *mesh = job->mesh;
    LightLattice lattice = lattice_of(job);
    for (int first = item * VERTICES_AT_ONCE, i = first;
         i < mesh->vertex_count && i - first < VERTICES_AT_ONCE; i++)
        mesh->occlusion[i] = light_with_bounce(light_at(job, &lattice, mesh->positions[i], mesh->normals[i]));
    return true;
}

bool daylight_bake(SolidJob *job, Error *error) {
    LightLattice lattice = lattice_of(job);
    if (!buffer_reserve(&job->daylight, lattice.count, sizeof(Cell), error)) return false;
    memset(job->daylight.data, FULL, lattice.count * sizeof(Cell));
    Buffer *spare = &job->workers[0].values;
    if (!job_run(job, "Lighting", lattice.size[AXIS_Z] - 2 * BORDER, find_rock_in_slice, error) ||
        !buffer_reserve(spare, lattice.count, sizeof(float), error))
        return false;
    // On one core, since all the directions write to the same cache lines.
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        sweep_light(lattice_of(job), direction, spare->data);
    return job_run(job, "Lighting", job->mesh->vertex_count / VERTICES_AT_ONCE + 1, light_vertices, error);
}
