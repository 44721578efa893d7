#include "mesh/solid/rectangles.h"

#include <string.h>

#include "base/cancel.h"
#include "mesh/solid/faces.h"

int rectangles_group_count(const SolidJob *job) {
    return 2 * (job->rulers[AXIS_X].cells + job->rulers[AXIS_Y].cells + job->rulers[AXIS_Z].cells);
}

// Makes each face a rectangle in its group. The counting sort keeps them in rows.
static bool sort_faces(SolidJob *job, Error *error) {
    if (!buffer_reserve(&job->groups, rectangles_group_count(job), sizeof(RectangleGroup), error))
        return false;
    RectangleGroup *groups[6], *end = job->groups.data; // by direction, and then by block
    for (Direction facing = 0; facing < 6; facing++) {
        groups[facing] = end;
        for (int block = 0; block < job->rulers[facing / 2].cells; block++)
            *end++ = (RectangleGroup){facing, block + (facing & 1)};
    }
    for (const Piece *piece = job->pieces; piece < job->pieces + job->slab_count; piece++)
        for (const BlockFace *face = piece->items, *last = face + piece->item_count; face < last; face++)
            groups[face->facing][face->block[face->facing / 2]].count++;
    size_t total = 0;
    for (RectangleGroup *group = groups[0]; group < end; group++) {
        group->first = total;
        total += group->count;
        group->count = 0;
    }
    if (!buffer_reserve(&job->rectangles, total + 1, sizeof(Rectangle), error)) return false;
    Rectangle *rectangles = job->rectangles.data;
    for (Piece *piece = job->pieces; piece < job->pieces + job->slab_count; piece++) {
        if (!cancel_poll(error)) return false;
        for (const BlockFace *face = piece->items, *last = face + piece->item_count; face < last; face++) {
            RectangleGroup *group = &groups[face->facing][face->block[face->facing / 2]];
            rectangles[group->first + group->count++] = (Rectangle){
                face->block[u_axis(face->facing)], face->block[v_axis(face->facing)], 1, 1, face->color};
        }
        job_free_piece(piece);
    }
    return true;
}

// Baked light is known only at vertices, so with it no rectangle crosses a multiple of a few blocks. Gives
// the bits that are 0 there.
static unsigned break_mask(const SolidJob *job) {
    enum { BREAKS_ALONG_A_SIDE = 32 };
    if (!job->settings.occlusion) return UINT16_MAX;
    unsigned span = 2;
    for (int axis = 0; axis < 3; axis++)
        while (span * BREAKS_ALONG_A_SIDE < (unsigned)job->rulers[axis].cells) span *= 2;
    return span - 1;
}

// Whether `face` lies `steps` further along the row than `first`, and has its colour.
static bool continues(const Rectangle *first, const Rectangle *face, int steps) {
    return face->v == first->v && face->u == first->u + steps &&
           !memcmp(&face->color, &first->color, sizeof(Color));
}

// Whether the faces from this one on make a whole new row for a rectangle.
static bool extends(const Rectangle *above, const Rectangle *face, const Rectangle *end, unsigned breaks) {
    if (!above || !(face->v & breaks) || above->v + above->height != face->v || end - face < above->width ||
        memcmp(&above->color, &face->color, sizeof(Color)) != 0)
        return false;
    for (int steps = 1; steps < above->width; steps++)
        if (!continues(face, face + steps, steps)) return false;
    return true;
}

// Goes through the rows once. A rectangle grows while the next row has faces all along it, and the faces that
// are left start new ones, as wide as they can be. They are written over the faces that have been read.
static bool merge_group(SolidJob *job, int item, int worker) {
    RectangleGroup *group = (RectangleGroup *)job->groups.data + item;
    SolidWorker *own = &job->workers[worker];
    unsigned breaks = break_mask(job);
    size_t columns = job->rulers[u_axis(group->facing)].cells;
    if (!buffer_reserve(&own->scratch, columns, sizeof(Rectangle *), &own->error)) return false;
    Rectangle **latest =
        memset(own->scratch.data, 0, columns * sizeof(Rectangle *)); // that starts in each column
    Rectangle *first = (Rectangle *)job->rectangles.data + group->first, *next = first;
    for (const Rectangle *face = first, *end = first + group->count; face < end;) {
        Rectangle *above = latest[face->u];
        if (extends(above, face, end, breaks)) {
            above->height++;
            face += above->width;
            continue;
        }
        Rectangle run = *face++;
        for (; face < end && face->u & breaks && continues(&run, face, run.width) &&
               !extends(latest[face->u], face, end, breaks);
             face++)
            run.width++;
        *next = run;
        latest[run.u] = next++;
    }
    group->count = next - first;
    return true;
}

bool rectangles_merge(SolidJob *job, Error *error) {
    return sort_faces(job, error) &&
           job_run(job, "Merging blocks", rectangles_group_count(job), merge_group, error);
}
