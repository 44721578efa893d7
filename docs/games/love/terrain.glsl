// An endless world: a 2D field, from about -70 to 330.
// Made by noisebox 0.2.0, with
//     noisebox export world.lua -o terrain.glsl
//
//     float value = terrain(p);  // p is a vec2
//     float same = terrain_gradient(p, gradient);  // and the slopes, into a vec2
//     float distant = terrain_far(origin, p);  // at origin + p, where origin is whole numbers: ivec2
//
// Put it after your #version line, in GLSL 330 or ES 300 or later. It sets the default precision to highp.
//
// A noise or a sum here is within 1e-4 of noisebox's at the same place, except right beside a jump. Later
// steps may magnify that, and where one gives NaN or an infinity the result is undefined. A float has seven
// digits, so far from 0 give the whole numbers as an origin, of up to 1e9: that loses nothing.
//
// terrain_peaks is a number that is kept from 0 to 260; 130 by default.

precision highp float;
precision highp int;

// No value lies outside these, but for rounding.
const float TERRAIN_LOW = -70.0003;
const float TERRAIN_HIGH = 330.003;

// Set these: a uniform starts at 0, whatever its default.
uniform float terrain_peaks;
const float TERRAIN_DEFAULT_PEAKS = 130.0;

// How far each octave is moved along each axis, in cells.
const float nb_terrain_offsets[20] = float[20](
    0.9461666, 0.4053046, 0.5679855, 0.15908605, 0.44909322, 0.41771436, 0.4211973, 0.100135624,
    0.07047355, 0.7813364, 0.21959782, 0.9267214, 0.08536637, 0.1755436, 0.76321214, 0.33409888,
    0.6778337, 0.7582833, 0.02110982, 0.6231943
);

// For each seed, what the hash adds and what it flips, along each axis.
const uint nb_terrain_hashes[40] = uint[40](
    0xDF7D752Au, 0xDCFAABE8u, 0xF4A928C6u, 0x6BE3B043u, 0x94333F8Du, 0x252051A6u, 0x424DF817u, 0x41BA41B0u,
    0x8507BD83u, 0xA7874AC4u, 0xD15786BAu, 0xD800B2CFu, 0xA048D460u, 0x8B5E2735u, 0x9629B099u, 0x87717366u,
    0xEAC02E8Du, 0xFF1C6399u, 0x5001E8A4u, 0xD7F08A35u, 0xBBB3F1F1u, 0x6A242F3Bu, 0x88498691u, 0xBDCCDA55u,
    0xE9E06BFEu, 0xF6F3E6D3u, 0xAE057235u, 0xFEBB5F58u, 0x7C4ADAE6u, 0x9F3494F9u, 0xEB246E1Cu, 0x18533346u,
    0xB412F14Bu, 0xA427CCEAu, 0x12C4707Cu, 0x059972C6u, 0xC6CBE9A7u, 0x1506432Bu, 0xE062CF3Cu, 0xF2A51A27u
);

// Sixteen unit vectors.
const vec2 nb_terrain_gradients_2d[16] = vec2[16](
    vec2(0.98078528, 0.19509032), vec2(0.8314696, 0.55557023),
    vec2(0.55557023, 0.8314696), vec2(0.19509032, 0.98078528),
    vec2(-0.19509032, 0.98078528), vec2(-0.55557023, 0.8314696),
    vec2(-0.8314696, 0.55557023), vec2(-0.98078528, 0.19509032),
    vec2(-0.98078528, -0.19509032), vec2(-0.8314696, -0.55557023),
    vec2(-0.55557023, -0.8314696), vec2(-0.19509032, -0.98078528),
    vec2(0.19509032, -0.98078528), vec2(0.55557023, -0.8314696),
    vec2(0.8314696, -0.55557023), vec2(0.98078528, -0.19509032)
);

// The floor of n * bits / 2^32.
uvec2 nb_terrain_whole_of_2d(ivec2 n, uint bits) {
    uvec2 u = uvec2(n);
    uvec2 low = (u >> 16u) * (bits & 0xFFFFu) + (((u & 0xFFFFu) * (bits & 0xFFFFu)) >> 16u);
    uvec2 middle = (u & 0xFFFFu) * (bits >> 16u) + (low & 0xFFFFu);
    return (u >> 16u) * (bits >> 16u) + (low >> 16u) + (middle >> 16u) - (u >> 31u) * bits;
}

// What that floor leaves of n * (bits / 2^32 + tail), for a tail below 2^-32.
vec2 nb_terrain_part_of_2d(ivec2 n, uint bits, float tail) {
    return vec2(uvec2(n) * bits) / 65536.0 / 65536.0 + vec2(n) * tail;
}

// The floor of n * bits / 2^32.
uint nb_terrain_whole_of(int n, uint bits) {
    uint u = uint(n);
    uint low = (u >> 16u) * (bits & 0xFFFFu) + (((u & 0xFFFFu) * (bits & 0xFFFFu)) >> 16u);
    uint middle = (u & 0xFFFFu) * (bits >> 16u) + (low & 0xFFFFu);
    return (u >> 16u) * (bits >> 16u) + (low >> 16u) + (middle >> 16u) - (u >> 31u) * bits;
}

// What that floor leaves of n * (bits / 2^32 + tail), for a tail below 2^-32.
float nb_terrain_part_of(int n, uint bits, float tail) {
    return float(uint(n) * bits) / 65536.0 / 65536.0 + float(n) * tail;
}

// A lattice point is hashed along each axis apart, so that corners share the work.
uint nb_terrain_hash_x(uint lattice, uint cell) {
    uint bits = cell * 0x9E3779B1u + nb_terrain_hashes[lattice];
    return (bits ^ (bits >> 15u) ^ nb_terrain_hashes[lattice + 1u]) * 0x7FEB352Du;
}

uint nb_terrain_hash_y(uint lattice, uint cell) {
    uint bits = cell * 0x85EBCA77u + nb_terrain_hashes[lattice + 2u];
    return (bits ^ (bits >> 15u) ^ nb_terrain_hashes[lattice + 3u]) * 0x846CA68Bu;
}

// Which of the 16 gradients a point has.
int nb_terrain_pick(uint keys) {
    return int((keys * 0x2C1B3C6Du) >> 28u);
}

// The height of a ramp that rises through 0 along one of the gradients.
float nb_terrain_ramp_2d(int direction, vec2 p) {
    return dot(nb_terrain_gradients_2d[direction], p);
}

// What a corner adds, this far from it: a ramp that dies away, to 0 where no room is left.
float nb_terrain_simplex_corner_2d(int direction, vec2 p) {
    float room = 0.5 - dot(p, p);
    float falloff = (room + abs(room)) / 2.0;
    float cube = 99.2 * falloff * falloff * falloff;
    float ramp = nb_terrain_ramp_2d(direction, p);
    return cube * falloff * ramp;
}

// One octave of simplex noise, at a place from 0 to 1 in a cell.
float nb_terrain_simplex_2d(uint lattice, uvec2 cell, vec2 p) {
    uint key_x0 = nb_terrain_hash_x(lattice, cell.x);
    uint key_x1 = nb_terrain_hash_x(lattice, cell.x + 1u);
    uint key_y0 = nb_terrain_hash_y(lattice, cell.y);
    uint key_y1 = nb_terrain_hash_y(lattice, cell.y + 1u);
    float total = p.x + p.y;

    // The corners lie on a way across the cell that steps along the axes in order of falling fraction.
    ivec2 turn = ivec2(int(p.y > p.x), int(p.x >= p.y));
    float shift0 = total * 0.21132487;
    float n0 = nb_terrain_simplex_corner_2d(nb_terrain_pick(key_x0 ^ key_y0), p - shift0);
    uvec2 far1 = uvec2(uint(turn.x - 1) >> 31u, uint(turn.y - 1) >> 31u);
    float shift1 = (total - 1.0) * 0.21132487;
    int direction1 = nb_terrain_pick((key_x0 + far1.x * (key_x1 - key_x0)) ^ (key_y0 +
            far1.y * (key_y1 - key_y0)));
    vec2 away1 = p - vec2(far1) - shift1;
    float n1 = nb_terrain_simplex_corner_2d(direction1, away1);
    float shift2 = (total - 2.0) * 0.21132487;
    float n2 = nb_terrain_simplex_corner_2d(nb_terrain_pick(key_x1 ^ key_y1), p - 1.0 - shift2);
    return n0 + n1 + n2;
}

// fBm of 6 octaves of simplex noise, with seed = 7, frequency = 0.00066666666666667, decorrelate = true.
float nb_terrain_simplex_fbm(ivec2 origin, vec2 p) {
    // The origin times 0.00066666667, in fixed point, so that no digit of the place in the cell is lost.
    uvec2 cell = nb_terrain_whole_of_2d(origin, 0x002BB0D0u);
    vec2 part = nb_terrain_part_of_2d(origin, 0x002BB0D0u, -1.0927518e-10) + p * 0.00066666667;
    cell += uvec2(ivec2(floor(part)));
    part = fract(part);

    // Skews the lattice.
    int total = int(cell.x + cell.y);
    cell += nb_terrain_whole_of(total, 0x5DB3D743u);
    part += nb_terrain_part_of(total, 0x5DB3D743u, -5.6028737e-11) + (part.x + part.y) * 0.366025404;
    float sum = 0.0;
    float weight = 0.50793651;
    for (int octave = 0; octave < 6; octave++) {
        uint lattice = uint(octave) * 4u;
        cell += uvec2(ivec2(floor(part)));
        part = fract(part);
        vec2 moved = part + vec2(nb_terrain_offsets[octave * 2], nb_terrain_offsets[octave * 2 + 1]);
        uvec2 moved_cell = cell + uvec2(moved);
        sum += weight * nb_terrain_simplex_2d(lattice, moved_cell, fract(moved));
        part *= 2.0;
        cell *= 2u;
        weight *= 0.5;
    }
    return sum;
}

// A ridged sum of 4 octaves of simplex noise, with seed = 8, frequency = 0.0014285714285714, decorrelate =
// true.
float nb_terrain_simplex_ridged(ivec2 origin, vec2 p) {
    // The origin times 0.0014285714, in fixed point, so that no digit of the place in the cell is lost.
    uvec2 cell = nb_terrain_whole_of_2d(origin, 0x005D9F74u);
    vec2 part = nb_terrain_part_of_2d(origin, 0x005D9F74u, -1.0111502e-10) + p * 0.0014285714;
    cell += uvec2(ivec2(floor(part)));
    part = fract(part);

    // Skews the lattice.
    int total = int(cell.x + cell.y);
    cell += nb_terrain_whole_of(total, 0x5DB3D743u);
    part += nb_terrain_part_of(total, 0x5DB3D743u, -5.6028737e-11) + (part.x + part.y) * 0.366025404;
    float sum = 0.0;
    float weight = 0.533333333;
    for (int octave = 0; octave < 4; octave++) {
        uint lattice = 24u + uint(octave) * 4u;
        cell += uvec2(ivec2(floor(part)));
        part = fract(part);
        vec2 moved = part + vec2(nb_terrain_offsets[12 + octave * 2],
                nb_terrain_offsets[12 + octave * 2 + 1]);
        uvec2 moved_cell = cell + uvec2(moved);
        float value = nb_terrain_simplex_2d(lattice, moved_cell, fract(moved));
        float ridge = 1.0 - abs(value);
        sum += weight * (ridge * ridge);
        part *= 2.0;
        cell *= 2u;
        weight *= 0.5;
    }
    return sum;
}

// The value at origin + p, which is not rounded to a float.
float terrain_far(ivec2 origin, vec2 p) {
    vec2 whole = trunc(clamp(p, -1e9, 1e9));
    ivec2 anchor = origin + ivec2(whole);
    vec2 rest = p - whole;
    float fbm = nb_terrain_simplex_fbm(anchor, rest);
    float ridged = nb_terrain_simplex_ridged(anchor, rest);
    float product = clamp(terrain_peaks, 0.0, 260.0) * smoothstep(0.0, 1.0, (fbm - 0.02) / 0.48) * ridged;
    return 70.0 * fbm + product * ridged;
}

// What a corner adds, this far from it: a ramp that dies away, to 0 where no room is left.
float nb_terrain_simplex_corner_2d_slopes(int direction, vec2 p, out vec2 slopes) {
    float room = 0.5 - dot(p, p);
    float falloff = (room + abs(room)) / 2.0;
    float cube = 99.2 * falloff * falloff * falloff;
    float ramp = nb_terrain_ramp_2d(direction, p);
    slopes = cube * (falloff * nb_terrain_gradients_2d[direction] - 8.0 * ramp * p);
    return cube * falloff * ramp;
}

// One octave of simplex noise and its slopes, at a place from 0 to 1 in a cell.
float nb_terrain_simplex_2d_slopes(uint lattice, uvec2 cell, vec2 p, out vec2 slopes) {
    uint key_x0 = nb_terrain_hash_x(lattice, cell.x);
    uint key_x1 = nb_terrain_hash_x(lattice, cell.x + 1u);
    uint key_y0 = nb_terrain_hash_y(lattice, cell.y);
    uint key_y1 = nb_terrain_hash_y(lattice, cell.y + 1u);
    float total = p.x + p.y;

    // The corners lie on a way across the cell that steps along the axes in order of falling fraction.
    ivec2 turn = ivec2(int(p.y > p.x), int(p.x >= p.y));
    float shift0 = total * 0.21132487;
    vec2 slopes0;
    float n0 = nb_terrain_simplex_corner_2d_slopes(nb_terrain_pick(key_x0 ^ key_y0), p - shift0, slopes0);
    uvec2 far1 = uvec2(uint(turn.x - 1) >> 31u, uint(turn.y - 1) >> 31u);
    float shift1 = (total - 1.0) * 0.21132487;
    int direction1 = nb_terrain_pick((key_x0 + far1.x * (key_x1 - key_x0)) ^ (key_y0 +
            far1.y * (key_y1 - key_y0)));
    vec2 away1 = p - vec2(far1) - shift1;
    vec2 slopes1;
    float n1 = nb_terrain_simplex_corner_2d_slopes(direction1, away1, slopes1);
    float shift2 = (total - 2.0) * 0.21132487;
    vec2 slopes2;
    float n2 = nb_terrain_simplex_corner_2d_slopes(nb_terrain_pick(key_x1 ^ key_y1), p - 1.0 - shift2,
            slopes2);
    slopes = slopes0 + slopes1 + slopes2;
    return n0 + n1 + n2;
}

// fBm of 6 octaves of simplex noise, with seed = 7, frequency = 0.00066666666666667, decorrelate = true. It
// gives its slopes too.
float nb_terrain_simplex_fbm_slopes(ivec2 origin, vec2 p, out vec2 slopes) {
    // The origin times 0.00066666667, in fixed point, so that no digit of the place in the cell is lost.
    uvec2 cell = nb_terrain_whole_of_2d(origin, 0x002BB0D0u);
    vec2 part = nb_terrain_part_of_2d(origin, 0x002BB0D0u, -1.0927518e-10) + p * 0.00066666667;
    cell += uvec2(ivec2(floor(part)));
    part = fract(part);

    // Skews the lattice.
    int total = int(cell.x + cell.y);
    cell += nb_terrain_whole_of(total, 0x5DB3D743u);
    part += nb_terrain_part_of(total, 0x5DB3D743u, -5.6028737e-11) + (part.x + part.y) * 0.366025404;
    float sum = 0.0;
    vec2 sum_slopes = vec2(0.0);
    float scale = 1.0, weight = 0.50793651;
    for (int octave = 0; octave < 6; octave++) {
        uint lattice = uint(octave) * 4u;
        cell += uvec2(ivec2(floor(part)));
        part = fract(part);
        vec2 moved = part + vec2(nb_terrain_offsets[octave * 2], nb_terrain_offsets[octave * 2 + 1]);
        uvec2 moved_cell = cell + uvec2(moved);
        vec2 octave_slopes;
        float value = nb_terrain_simplex_2d_slopes(lattice, moved_cell, fract(moved), octave_slopes);
        sum += weight * value;
        sum_slopes += weight * scale * octave_slopes;
        part *= 2.0;
        cell *= 2u;
        scale *= 2.0;
        weight *= 0.5;
    }
    slopes = sum_slopes * 0.00066666667;
    return sum;
}

// The slope of an absolute value. In a crease it is the slope just past it.
float nb_terrain_folded_slope(float value, float slope) {
    return value > 0.0 ? slope : value < 0.0 ? -slope : abs(slope);
}

// A ridged sum of 4 octaves of simplex noise, with seed = 8, frequency = 0.0014285714285714, decorrelate =
// true. It gives its slopes too.
float nb_terrain_simplex_ridged_slopes(ivec2 origin, vec2 p, out vec2 slopes) {
    // The origin times 0.0014285714, in fixed point, so that no digit of the place in the cell is lost.
    uvec2 cell = nb_terrain_whole_of_2d(origin, 0x005D9F74u);
    vec2 part = nb_terrain_part_of_2d(origin, 0x005D9F74u, -1.0111502e-10) + p * 0.0014285714;
    cell += uvec2(ivec2(floor(part)));
    part = fract(part);

    // Skews the lattice.
    int total = int(cell.x + cell.y);
    cell += nb_terrain_whole_of(total, 0x5DB3D743u);
    part += nb_terrain_part_of(total, 0x5DB3D743u, -5.6028737e-11) + (part.x + part.y) * 0.366025404;
    float sum = 0.0;
    vec2 sum_slopes = vec2(0.0);
    float scale = 1.0, weight = 0.533333333;
    for (int octave = 0; octave < 4; octave++) {
        uint lattice = 24u + uint(octave) * 4u;
        cell += uvec2(ivec2(floor(part)));
        part = fract(part);
        vec2 moved = part + vec2(nb_terrain_offsets[12 + octave * 2],
                nb_terrain_offsets[12 + octave * 2 + 1]);
        uvec2 moved_cell = cell + uvec2(moved);
        vec2 octave_slopes;
        float value = nb_terrain_simplex_2d_slopes(lattice, moved_cell, fract(moved), octave_slopes);
        float ridge = 1.0 - abs(value);
        float steepness = -2.0 * ridge;
        sum += weight * (ridge * ridge);
        sum_slopes += weight * scale * (vec2(nb_terrain_folded_slope(value, octave_slopes.x),
                nb_terrain_folded_slope(value, octave_slopes.y)) * steepness);
        part *= 2.0;
        cell *= 2u;
        scale *= 2.0;
        weight *= 0.5;
    }
    slopes = sum_slopes * 0.0014285714;
    return sum;
}

// The value at origin + p, and its exact slope along each axis.
float terrain_far_gradient(ivec2 origin, vec2 p, out vec2 gradient) {
    vec2 whole = trunc(clamp(p, -1e9, 1e9));
    ivec2 anchor = origin + ivec2(whole);
    vec2 rest = p - whole;
    vec2 fbm_slopes;
    float fbm = nb_terrain_simplex_fbm_slopes(anchor, rest, fbm_slopes);
    float peaks = clamp(terrain_peaks, 0.0, 260.0);
    float ratio = (fbm - 0.02) / 0.48;
    float product = peaks * smoothstep(0.0, 1.0, ratio);
    vec2 ridged_slopes;
    float ridged = nb_terrain_simplex_ridged_slopes(anchor, rest, ridged_slopes);
    float product2 = product * ridged;
    float factor = max(ratio * (1.0 - ratio), 0.0) * 6.0;
    vec2 slopes = ridged * (peaks * (factor * (fbm_slopes / 0.48))) + product * ridged_slopes;
    gradient = 70.0 * fbm_slopes + (ridged * slopes + product2 * ridged_slopes);
    return 70.0 * fbm + product2 * ridged;
}

// The value at a point.
float terrain(vec2 p) {
    return terrain_far(ivec2(0), p);
}

// The value at a point, and its exact slope along each axis.
float terrain_gradient(vec2 p, out vec2 gradient) {
    return terrain_far_gradient(ivec2(0), p, gradient);
}
