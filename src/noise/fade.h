// The curves that blend from one lattice point to the next.
#pragma once

typedef enum { FADE_QUINTIC, FADE_SMOOTHSTEP, FADE_LINEAR } Fade;

static inline double fade_value(Fade fade, double t) {
    if (fade == FADE_QUINTIC) return t * t * t * (t * (t * 6 - 15) + 10);
    return fade == FADE_SMOOTHSTEP ? t * t * (3 - 2 * t) : t;
}

static inline double fade_slope(Fade fade, double t) {
    if (fade == FADE_QUINTIC) return 30 * t * t * (t - 1) * (t - 1);
    return fade == FADE_SMOOTHSTEP ? 6 * t * (1 - t) : 1;
}

static inline double fade_curvature(Fade fade, double t) {
    if (fade == FADE_QUINTIC) return 60 * t * (t - 1) * (2 * t - 1);
    return fade == FADE_SMOOTHSTEP ? 6 - 12 * t : 0;
}
