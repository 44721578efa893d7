// Marches a ray through a cloud for each pixel, from front to back, and adds up the light that reaches the
// eye.
#include "render/cloud/cloud.h"
#include "render/srgb.h"

static const double STEP = 0.7; // in samples

// Places are counted in samples from the first.
typedef struct {
    Vec3s start, stride;
    Floats steps, length; // how many lie inside the box, and of one in the scene
    Floats facing;        // the cosine of the angle to the sun
} Rays;

// Neighbours start at different depths, or the steps would show as rings.
static double stagger(int column, int row) { return ((column * 3 + row * 5) % 8 + 0.5) / 8; }

static void aim(Rays *rays, int lane, const Cloud *cloud, const Lens *lens, int column, int row) {
    Vector origin = sweep_at(&lens->origin, column + 0.5, row + 0.5);
    Vector direction = vector_unit(sweep_at(&lens->direction, column + 0.5, row + 0.5));
    double from[] = {origin.x, origin.y, origin.z}, along[] = {direction.x, direction.y, direction.z};
    double enter = lens->orthographic ? -INFINITY : 0, leave = INFINITY, squares = 0;
    for (int axis = 0; axis < 3; axis++) {
        from[axis] = (from[axis] - cloud->from[axis]) / cloud->spacing[axis];
        along[axis] /= cloud->spacing[axis];
        double first = -from[axis] / along[axis], last = (cloud->size[axis] - 1 - from[axis]) / along[axis];
        enter = fmax(enter, fmin(first, last)), leave = fmin(leave, fmax(first, last));
        squares += along[axis] * along[axis];
    }
    double length = STEP / sqrt(squares), start = enter + length * stagger(column, row);
    double longest = (cloud->size[0] + cloud->size[1] + cloud->size[2]) / STEP;
    if (!(start < leave)) return;
    rays->steps[lane] = (float)fmin((leave - start) / length, longest);
    rays->length[lane] = (float)length;
    rays->facing[lane] = (float)vector_dot(direction, vector_from(cloud->light.direction));
    Floats *starts[] = {&rays->start.x, &rays->start.y, &rays->start.z};
    Floats *strides[] = {&rays->stride.x, &rays->stride.y, &rays->stride.z};
    for (int axis = 0; axis < 3; axis++) {
        (*starts[axis])[lane] = narrow(from[axis] + start * along[axis]);
        (*strides[axis])[lane] = (float)(length * along[axis]);
    }
}

// Gives the cell along one axis, and how far across it the place is.
SIMD_INLINE Ints cell_of(Floats place, int samples, Floats *fraction) {
    place = floats_clamp(place, 0, (float)samples - 1);
    Ints cell = ints_least(ints_from_floats(place), ints_splat(samples - 2));
    *fraction = place - floats_from_ints(cell);
    return cell;
}

// As levels: the density, the sun and the sky.
SIMD_INLINE Vec3s unpack(Ints words) {
    return (Vec3s){floats_from_ints(words & CLOUD_DENSITY_TOP),
                   floats_from_ints(words >> CLOUD_SUN_SHIFT & CLOUD_SUN_TOP),
                   floats_from_ints(words >> CLOUD_SKY_SHIFT & CLOUD_SKY_TOP)};
}

SIMD_INLINE Vec3s read_edge(const Cloud *cloud, Ints at, Floats across) {
    return vec3s_mix(unpack(ints_gather(cloud->samples, at)), unpack(ints_gather(cloud->samples, at + 1)),
                     across);
}

// Gives the opacity, and the sun's and the sky's levels summed with it for weight.
static Vec3s march(const Cloud *cloud, const Rays *rays) {
    int row = cloud->size[0], slice = row * cloud->size[1];
    Floats clear = floats_splat(1), sun = {0}, sky = {0};
    Floats per_level = rays->length * (cloud->densest / CLOUD_DENSITY_TOP);
    for (int step = 0;; step++) {
        Ints is_going = (rays->steps > (float)step) & (clear > 0.004F);
        if (!uints_any((Uints)is_going)) return (Vec3s){1 - clear, sun, sky};
        Vec3s place = vec3s_step(rays->start, rays->stride, floats_splat((float)step)), part;
        Ints at = cell_of(place.x, cloud->size[0], &part.x) +
                  cell_of(place.y, cloud->size[1], &part.y) * row +
                  cell_of(place.z, cloud->size[2], &part.z) * slice;
        if (!mask_bits(ints_gather(cloud->samples, at) & is_going)) continue;
        Vec3s front = vec3s_mix(read_edge(cloud, at, part.x), read_edge(cloud, at + row, part.x), part.y);
        Vec3s back = vec3s_mix(read_edge(cloud, at + slice, part.x),
                               read_edge(cloud, at + slice + row, part.x), part.y);
        Vec3s found = vec3s_mix(front, back, part.z);
        Floats depth = floats_where(is_going, floats_min(found.x * per_level, floats_splat(100)));
        // The start of the series for exp(depth).
        Floats stopped = clear - clear / (1 + depth * (1 + depth * (0.5F + depth * (1.0F / 6))));
        sun += stopped * found.y, sky += stopped * found.z, clear -= stopped;
    }
}

SIMD_INLINE Vec3s glow(Color color, float strength) {
    Vec3s levels = vec3s_splat((Vec3){color.r, color.g, color.b});
    return vec3s_scale(srgb_decode(levels), floats_splat(strength));
}

void SIMD_NAME(cloud_march_row)(const Cloud *cloud, const Lens *lens, int row, int width, Color *pixels) {
    const Light *light = &cloud->light;
    Vec3s sun = glow(light->color, light->strength), sky = glow(light->sky, light->ambient);
    Vec3s ground = glow(light->ground, light->ambient);
    for (int first = 0; first < width; first += SIMD_LANES) {
        Rays rays = {0};
        for (int lane = 0; lane < SIMD_LANES; lane++) aim(&rays, lane, cloud, lens, first + lane, row);
        Vec3s sums = march(cloud, &rays);
        Floats opacity = sums.x, per_opacity = 1 / (opacity + 1e-9F);
        // Droplets throw most light onwards, so a cloud is brightest with the sun behind it.
        Floats onwards = floats_positive(rays.facing) * floats_positive(rays.facing);
        Floats sunlit = sums.y * per_opacity * (1.0F / CLOUD_SUN_TOP) * (1 + onwards * onwards);
        Vec3s ambient = vec3s_mix(ground, sky, sums.z * per_opacity * (1.0F / CLOUD_SKY_TOP));
        Ints colors = srgb_pack(srgb_encode(vec3s_step(ambient, sun, sunlit)), floats_splat(0.5F),
                                ints_from_floats(floats_saturate(opacity * 1.004F) * 255 + 0.5F));
        ints_store_some(pixels + first, colors, width - first);
    }
}
