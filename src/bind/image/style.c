#include "bind/image/style.h"

#include "bind/image/image.h"

static const char *const CAP_NAMES[] = {"butt", "round", "square", NULL};
static const char *const JOIN_NAMES[] = {"round", "miter", "bevel", NULL};
static const char *const RULE_NAMES[] = {"nonzero", "evenodd", NULL};

enum { GIVES_FILL = 1, GIVES_STROKE = 2 };

const Option STYLE_OPTIONS[] = {
    {"fill", option_color, offsetof(Style, fill)},
    {"stroke", option_color, offsetof(Style, stroke)},
    {"width", option_double, offsetof(Style, pen.width), .high = 1e15},
    {"radius", option_double, offsetof(Style, radius), .low = -1e15, .high = 1e15},
    {"opacity", option_double, offsetof(Style, opacity), .high = 1},
    {"blend", option_choice, offsetof(Style, blend), .choices = BLEND_NAMES},
    {"cap", option_choice, offsetof(Style, pen.cap), .choices = CAP_NAMES},
    {"join", option_choice, offsetof(Style, pen.join), .choices = JOIN_NAMES},
    {"dash", option_pair, offsetof(Style, pen.dash), .high = 1e15},
    {"rule", option_choice, offsetof(Style, rule), .choices = RULE_NAMES},
    {NULL},
};

void settle_colors(Style *style, uint64_t given, ShapeKind kind) {
    if (!(given & (GIVES_FILL | GIVES_STROKE)))
        *(kind == SHAPE_CLOSED ? &style->fill : &style->stroke) = COLOR_WHITE;
    if (kind != SHAPE_STRAIGHT) return;
    if (given & GIVES_FILL && !(given & GIVES_STROKE)) style->stroke = style->fill;
    style->fill = (Color){0};
}

Batch bind_read_batch(lua_State *L, int index, bool dots) {
    static const Option options[] = {
        {"colors", option_slot, offsetof(Batch, colors)},
        {"opacities", option_slot, offsetof(Batch, opacities)},
        {"sizes", option_slot, offsetof(Batch, sizes)},
        {NULL, .nested = STYLE_OPTIONS},
    };
    Batch batch = {STYLE_DEFAULTS};
    batch.style.radius = 1;
    uint64_t given = options_read(L, index, dots ? "image:points" : "image:lines", options, &batch);
    settle_colors(&batch.style, given >> 3, dots ? SHAPE_CLOSED : SHAPE_STRAIGHT);
    return batch;
}
