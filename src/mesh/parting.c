// Each side of a triangle is given a mate: the other side on its edge, or of four the one across the same
// wedge of solid. Going from mate to mate round a vertex then gives a fan. A vertex with several fans becomes
// one for each. Two wedges that still have both ends in common are each bent inwards at the middle.
#include "mesh/parting.h"

#include <float.h>
#include <string.h>

#include "base/memory.h"

static const uint32_t NONE = UINT32_MAX;
enum { MANY_FANS = 2, UNCLEAR = 3 }; // what a vertex has, besides no fan or one

typedef struct {
    Welded *welded;
    Vec3 *positions; // with room for those that are added
    uint32_t *mates; // for each corner
    uint32_t *marks; // for each corner: whether a fan has had it, and later the vertex that bends its side
    uint8_t *fans;   // for each vertex
    size_t pinched_edges, fan_count;
    double shortest_squared, gap;
} Parting;

static Vec3 position_at(const Parting *parting, size_t corner) {
    return parting->welded->positions[parting->welded->indices[corner]];
}

static Vec3 towards(const Parting *parting, size_t from, size_t to) {
    return vec3_unit(vec3_sub(position_at(parting, to), position_at(parting, from)));
}

// The direction in which a triangle leaves one of its sides.
static Vec3 wing_of(const Parting *parting, size_t corner) {
    Vec3 along = towards(parting, corner, corner_after(corner));
    Vec3 out = towards(parting, corner, corner_after(corner_after(corner)));
    return vec3_unit(vec3_sub(out, vec3_scale(along, vec3_dot(out, along))));
}

// From 0 up to 4, and growing with the angle from one wing to another about an axis.
static float turn_between(Vec3 from, Vec3 to, Vec3 axis) {
    float x = vec3_dot(from, to), y = vec3_dot(vec3_cross(from, to), axis), share = x / (fabsf(x) + fabsf(y));
    return y >= 0 ? 1 - share : 3 + share;
}

// The solid lies behind a side's triangle, so its mate is the first that is met on turning that way.
static uint32_t mate_among_four(const Parting *parting, const HalfEdge *halves, int own) {
    static const float LEAST_TURN = 1e-3F;
    size_t corner = halves[own].corner;
    Vec3 wing = wing_of(parting, corner), axis = towards(parting, corner_after(corner), corner);
    float least = INFINITY;
    int mate = own;
    for (int other = 0; other < 4; other++) {
        if (other == own) continue;
        float turn = turn_between(wing, wing_of(parting, halves[other].corner), axis);
        if (!(turn > LEAST_TURN && turn < 4 - LEAST_TURN)) return NONE;
        if (turn < least) least = turn, mate = other;
    }
    bool is_opposed =
        half_edge_rises(parting->welded, halves[mate]) != half_edge_rises(parting->welded, halves[own]);
    return is_opposed ? halves[mate].corner : NONE;
}

static void find_mates(void *context, const HalfEdge *halves, size_t count) {
    Parting *parting = context;
    size_t corner = halves[0].corner;
    Vec3 edge = vec3_sub(position_at(parting, corner), position_at(parting, corner_after(corner)));
    parting->shortest_squared = fmin(parting->shortest_squared, vec3_dot(edge, edge));
    bool is_clear = count == 2 || count == 4;
    for (size_t i = 0; is_clear && i < count; i++) {
        parting->mates[halves[i].corner] =
            count == 2 ? halves[1 - i].corner : mate_among_four(parting, halves, (int)i);
        is_clear = parting->mates[halves[i].corner] != NONE;
    }
    for (size_t i = 0; is_clear && i < count; i++)
        is_clear = parting->mates[parting->mates[halves[i].corner]] == halves[i].corner;
    parting->pinched_edges += is_clear && count == 4;
    for (size_t i = 0; !is_clear && i < count; i++) {
        parting->mates[halves[i].corner] = NONE;
        parting->fans[parting->welded->indices[halves[i].corner]] = UNCLEAR;
    }
}

static size_t next_in_fan(const Parting *parting, size_t corner) {
    return corner_after(parting->mates[corner]);
}

// Also counts those that will need a vertex of their own, and leaves a mark of 1 on just one corner of each
// fan.
static void count_fans(Parting *parting) {
    for (size_t first = 0; first < (size_t)3 * parting->welded->triangle_count; first++) {
        uint8_t *fans = &parting->fans[parting->welded->indices[first]];
        if (*fans == UNCLEAR || parting->marks[first]) continue;
        for (size_t corner = first; !parting->marks[corner]; corner = next_in_fan(parting, corner))
            parting->marks[corner] = corner == first ? 1 : 2;
        parting->fan_count += *fans == 1 ? 2 : *fans == MANY_FANS;
        *fans += *fans < MANY_FANS;
    }
}

static uint32_t add_vertex(Parting *parting, Vec3 near, Vec3 direction) {
    float length = vec3_length(direction);
    Vec3 step = length > 1e-3F ? vec3_scale(direction, (float)parting->gap / length) : (Vec3){0};
    parting->positions[parting->welded->vertex_count] = vec3_add(near, step);
    return parting->welded->vertex_count++;
}

// Moves a fan's tip into the cone that it makes.
static void part_fan(Parting *parting, size_t first) {
    Vec3 inwards = {0};
    size_t corner = first;
    do {
        Vec3 a = towards(parting, corner, corner_after(corner));
        Vec3 b = towards(parting, corner, corner_after(corner_after(corner)));
        inwards = vec3_add(inwards, vec3_scale(vec3_unit(vec3_add(a, b)), vec3_length(vec3_sub(a, b))));
    } while ((corner = next_in_fan(parting, corner)) != first);
    uint32_t tip = add_vertex(parting, position_at(parting, first), inwards);
    do parting->welded->indices[corner] = tip;
    while ((corner = next_in_fan(parting, corner)) != first);
}

static void bend_if_pinched(void *context, const HalfEdge *halves, size_t count) {
    Parting *parting = context;
    for (size_t i = 0; count == 4 && i < count; i++) {
        uint32_t corner = halves[i].corner, mate = parting->mates[corner];
        if (mate == NONE || mate < corner) continue;
        Vec3 middle = vec3_scale(vec3_add(position_at(parting, corner), position_at(parting, mate)), 0.5F);
        parting->marks[corner] = parting->marks[mate] =
            add_vertex(parting, middle, vec3_add(wing_of(parting, corner), wing_of(parting, mate)));
    }
}

// `middles` has the vertex on the side from each corner, or NONE.
static uint32_t *put_split(uint32_t *indices, const uint32_t corners[3], const uint32_t middles[3]) {
    for (int a = 0; a < 3; a++) {
        if (middles[a] == NONE) continue;
        int b = (a + 1) % 3, c = (a + 2) % 3;
        indices = put_split(indices, (uint32_t[]){corners[a], middles[a], corners[c]},
                            (uint32_t[]){NONE, NONE, middles[c]});
        return put_split(indices, (uint32_t[]){middles[a], corners[b], corners[c]},
                         (uint32_t[]){NONE, middles[b], NONE});
    }
    return (uint32_t *)memcpy(indices, corners, sizeof(uint32_t[3])) + 3;
}

static bool bend_pinched_edges(Parting *parting, Error *error) {
    Welded *welded = parting->welded;
    size_t corners = (size_t)3 * welded->triangle_count;
    memset(parting->marks, 0xff, corners * sizeof *parting->marks);
    if (!welded_visit_edges(welded, bend_if_pinched, parting, error)) return false;
    uint32_t *indices =
        memory_alloc(welded->triangle_count + 4 * parting->pinched_edges, sizeof(uint32_t[3]), error);
    if (!indices) return false;
    uint32_t *end = indices;
    for (size_t i = 0; i < corners; i += 3) end = put_split(end, welded->indices + i, parting->marks + i);
    memory_free(welded->indices);
    welded->indices = indices;
    welded->triangle_count = (int)((end - indices) / 3);
    return true;
}

static bool part_contacts(Parting *parting, Vec3 **positions, Error *error) {
    Welded *welded = parting->welded;
    size_t old_count = welded->vertex_count, added = parting->fan_count + 2 * parting->pinched_edges;
    if (added == 0) return true;
    parting->positions = memory_resize(*positions, old_count + added, sizeof(Vec3), error);
    if (!parting->positions) return false;
    welded->positions = *positions = parting->positions;
    double farthest = 0;
    for (size_t i = 0; i < old_count; i++) farthest = fmax(farthest, vec3_length(welded->positions[i]));
    parting->gap =
        fmax(fmin(sqrt(parting->shortest_squared) / 256, farthest / 16384), 4 * FLT_EPSILON * farthest);
    for (size_t corner = 0; corner < (size_t)3 * welded->triangle_count; corner++)
        if (parting->marks[corner] == 1 && parting->fans[welded->indices[corner]] == MANY_FANS)
            part_fan(parting, corner);
    return parting->pinched_edges == 0 || bend_pinched_edges(parting, error);
}

bool welded_part(Welded *welded, Vec3 **positions, Error *error) {
    size_t corners = (size_t)3 * welded->triangle_count;
    Parting parting = {welded, .shortest_squared = INFINITY};
    bool parted = (parting.mates = memory_alloc(corners, sizeof(uint32_t), error)) &&
                  (parting.marks = memory_zeroed(corners, sizeof(uint32_t), error)) &&
                  (parting.fans = memory_zeroed(welded->vertex_count, 1, error)) &&
                  welded_visit_edges(welded, find_mates, &parting, error);
    if (parted) count_fans(&parting);
    parted = parted && part_contacts(&parting, positions, error);
    memory_free(parting.mates);
    memory_free(parting.marks);
    memory_free(parting.fans);
    return parted;
}
