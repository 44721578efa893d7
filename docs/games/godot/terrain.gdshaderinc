// An endless world: a 2D field, from about -70 to 330.
// Made by noisebox 0.2.0, with
//     noisebox export world.lua -o terrain.gdshaderinc
//
//     float value = terrain(p);  // p is a vec2
//     float same = terrain_gradient(p, gradient);  // and the slopes, into a vec2
//     float distant = terrain_far(origin, p);  // at origin + p, where origin is whole numbers: ivec2
//
// In Godot 4, #include it after shader_type, before names of your own. In Godot 3, with GLES3, paste it
// there.
//
// A noise or a sum here is within 1e-4 of noisebox's at the same place, except right beside a jump. Later
// steps may magnify that, and where one gives NaN or an infinity the result is undefined. A float has seven
// digits, so far from 0 give the whole numbers as an origin, of up to 1e9: that loses nothing.
//
// terrain_peaks is a number that is kept from 0 to 260; 130 by default.

// No value lies outside these, but for rounding.
const float TERRAIN_LOW = -70.0003;
const float TERRAIN_HIGH = 330.003;

uniform float terrain_peaks : hint_range(0.0, 260.0) = 130.0;

// How far each octave is moved along each axis, in cells.
float nb_terrain_offsets(int index) {
    const float values[20] = {
        0.9461666, 0.4053046, 0.5679855, 0.15908605, 0.44909322, 0.41771436, 0.4211973,
        0.100135624, 0.07047355, 0.7813364, 0.21959782, 0.9267214, 0.08536637, 0.1755436,
        0.76321214, 0.33409888, 0.6778337, 0.7582833, 0.02110982, 0.6231943
    };
    return values[index];
}

// For each seed, what the hash adds and what it flips, along each axis.
uint nb_terrain_hashes(int index) {
    const uint values[40] = {
        uint(-0x20828AD6), uint(-0x23055418), uint(-0x0B56D73A), uint(0x6BE3B043),
        uint(-0x6BCCC073), uint(0x252051A6), uint(0x424DF817), uint(0x41BA41B0),
        uint(-0x7AF8427D), uint(-0x5878B53C), uint(-0x2EA87946), uint(-0x27FF4D31),
        uint(-0x5FB72BA0), uint(-0x74A1D8CB), uint(-0x69D64F67), uint(-0x788E8C9A),
        uint(-0x153FD173), uint(-0x00E39C67), uint(0x5001E8A4), uint(-0x280F75CB),
        uint(-0x444C0E0F), uint(0x6A242F3B), uint(-0x77B6796F), uint(-0x423325AB),
        uint(-0x161F9402), uint(-0x090C192D), uint(-0x51FA8DCB), uint(-0x0144A0A8),
        uint(0x7C4ADAE6), uint(-0x60CB6B07), uint(-0x14DB91E4), uint(0x18533346),
        uint(-0x4BED0EB5), uint(-0x5BD83316), uint(0x12C4707C), uint(0x059972C6),
        uint(-0x39341659), uint(0x1506432B), uint(-0x1F9D30C4), uint(-0x0D5AE5D9)
    };
    return values[index];
}

// Sixteen unit vectors.
vec2 nb_terrain_gradients_2d(int index) {
    const vec2 values[16] = {
        vec2(0.98078528, 0.19509032), vec2(0.8314696, 0.55557023),
        vec2(0.55557023, 0.8314696), vec2(0.19509032, 0.98078528),
        vec2(-0.19509032, 0.98078528), vec2(-0.55557023, 0.8314696),
        vec2(-0.8314696, 0.55557023), vec2(-0.98078528, 0.19509032),
        vec2(-0.98078528, -0.19509032), vec2(-0.8314696, -0.55557023),
        vec2(-0.55557023, -0.8314696), vec2(-0.19509032, -0.98078528),
        vec2(0.19509032, -0.98078528), vec2(0.55557023, -0.8314696),
        vec2(0.8314696, -0.55557023), vec2(0.98078528, -0.19509032)
    };
    return values[index];
}

// The floor of n * bits / 2^32.
uvec2 nb_terrain_whole_of_2d(ivec2 n, uint bits) {
    uvec2 u = uvec2(n);
    uvec2 low = (u >> uvec2(uint(16))) * (bits & uint(0xFFFF)) +
            (((u & uvec2(uint(0xFFFF))) * (bits & uint(0xFFFF))) >> uvec2(uint(16)));
    uvec2 middle = (u & uvec2(uint(0xFFFF))) * (bits >> uint(16)) + (low & uvec2(uint(0xFFFF)));
    return (u >> uvec2(uint(16))) * (bits >> uint(16)) + (low >> uvec2(uint(16))) +
            (middle >> uvec2(uint(16))) - (u >> uvec2(uint(31))) * bits;
}

// What that floor leaves of n * (bits / 2^32 + tail), for a tail below 2^-32.
vec2 nb_terrain_part_of_2d(ivec2 n, uint bits, float tail) {
    return vec2(uvec2(n) * bits) / 65536.0 / 65536.0 + vec2(n) * tail;
}

// The floor of n * bits / 2^32.
uint nb_terrain_whole_of(int n, uint bits) {
    uint u = uint(n);
    uint low = (u >> uint(16)) * (bits & uint(0xFFFF)) +
            (((u & uint(0xFFFF)) * (bits & uint(0xFFFF))) >> uint(16));
    uint middle = (u & uint(0xFFFF)) * (bits >> uint(16)) + (low & uint(0xFFFF));
    return (u >> uint(16)) * (bits >> uint(16)) + (low >> uint(16)) + (middle >> uint(16)) -
            (u >> uint(31)) * bits;
}

// What that floor leaves of n * (bits / 2^32 + tail), for a tail below 2^-32.
float nb_terrain_part_of(int n, uint bits, float tail) {
    return float(uint(n) * bits) / 65536.0 / 65536.0 + float(n) * tail;
}

// A lattice point is hashed along each axis apart, so that corners share the work.
uint nb_terrain_hash_x(uint lattice, uint cell) {
    uint bits = cell * uint(-0x61C8864F) + nb_terrain_hashes(int(lattice));
    return (bits ^ (bits >> uint(15)) ^ nb_terrain_hashes(int(lattice + uint(1)))) * uint(0x7FEB352D);
}

uint nb_terrain_hash_y(uint lattice, uint cell) {
    uint bits = cell * uint(-0x7A143589) + nb_terrain_hashes(int(lattice + uint(2)));
    return (bits ^ (bits >> uint(15)) ^ nb_terrain_hashes(int(lattice + uint(3)))) * uint(-0x7B935975);
}

// Which of the 16 gradients a point has.
int nb_terrain_pick(uint keys) {
    return int((keys * uint(0x2C1B3C6D)) >> uint(28));
}

// The height of a ramp that rises through 0 along one of the gradients.
float nb_terrain_ramp_2d(int direction, vec2 p) {
    return dot(nb_terrain_gradients_2d(direction), p);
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
    uint key_x1 = nb_terrain_hash_x(lattice, cell.x + uint(1));
    uint key_y0 = nb_terrain_hash_y(lattice, cell.y);
    uint key_y1 = nb_terrain_hash_y(lattice, cell.y + uint(1));
    float total = p.x + p.y;

    // The corners lie on a way across the cell that steps along the axes in order of falling fraction.
    ivec2 turn = ivec2(int(p.y > p.x), int(p.x >= p.y));
    float shift0 = total * 0.21132487;
    float n0 = nb_terrain_simplex_corner_2d(nb_terrain_pick(key_x0 ^ key_y0), p - shift0);
    uvec2 far1 = uvec2(uint(turn.x - 1) >> uint(31), uint(turn.y - 1) >> uint(31));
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
    uvec2 cell = nb_terrain_whole_of_2d(origin, uint(0x002BB0D0));
    vec2 part = nb_terrain_part_of_2d(origin, uint(0x002BB0D0), -1.09275e-10 - 1.82e-16) +
            p * (0.000666667 - 3.33e-10);
    cell += uvec2(ivec2(floor(part)));
    part = fract(part);

    // Skews the lattice.
    int total = int(cell.x + cell.y);
    cell += nb_terrain_whole_of(total, uint(0x5DB3D743));
    part += nb_terrain_part_of(total, uint(0x5DB3D743), -5.60287e-11 - 3.72e-17) +
            (part.x + part.y) * (0.366025 + 4.04e-7);
    float sum = 0.0;
    float weight = 0.50793651;
    for (int octave = 0; octave < 6; octave++) {
        uint lattice = uint(octave) * uint(4);
        cell += uvec2(ivec2(floor(part)));
        part = fract(part);
        vec2 moved = part + vec2(nb_terrain_offsets(octave * 2), nb_terrain_offsets(octave * 2 + 1));
        uvec2 moved_cell = cell + uvec2(moved);
        sum += weight * nb_terrain_simplex_2d(lattice, moved_cell, fract(moved));
        part *= 2.0;
        cell *= uint(2);
        weight *= 0.5;
    }
    return sum;
}

// A ridged sum of 4 octaves of simplex noise, with seed = 8, frequency = 0.0014285714285714, decorrelate =
// true.
float nb_terrain_simplex_ridged(ivec2 origin, vec2 p) {
    // The origin times 0.0014285714, in fixed point, so that no digit of the place in the cell is lost.
    uvec2 cell = nb_terrain_whole_of_2d(origin, uint(0x005D9F74));
    vec2 part = nb_terrain_part_of_2d(origin, uint(0x005D9F74), -1.01115e-10 - 2.24e-17) +
            p * (0.00142857 + 1.43e-9);
    cell += uvec2(ivec2(floor(part)));
    part = fract(part);

    // Skews the lattice.
    int total = int(cell.x + cell.y);
    cell += nb_terrain_whole_of(total, uint(0x5DB3D743));
    part += nb_terrain_part_of(total, uint(0x5DB3D743), -5.60287e-11 - 3.72e-17) +
            (part.x + part.y) * (0.366025 + 4.04e-7);
    float sum = 0.0;
    float weight = 0.533333333;
    for (int octave = 0; octave < 4; octave++) {
        uint lattice = uint(24) + uint(octave) * uint(4);
        cell += uvec2(ivec2(floor(part)));
        part = fract(part);
        vec2 moved = part + vec2(nb_terrain_offsets(12 + octave * 2),
                nb_terrain_offsets(12 + octave * 2 + 1));
        uvec2 moved_cell = cell + uvec2(moved);
        float value = nb_terrain_simplex_2d(lattice, moved_cell, fract(moved));
        float ridge = 1.0 - abs(value);
        sum += weight * (ridge * ridge);
        part *= 2.0;
        cell *= uint(2);
        weight *= 0.5;
    }
    return sum;
}

// The value at origin + p, which is not rounded to a float.
float terrain_far(ivec2 origin, vec2 p) {
    vec2 whole = trunc(clamp(p, vec2(-1e9), vec2(1e9)));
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
    slopes = cube * (falloff * nb_terrain_gradients_2d(direction) - 8.0 * ramp * p);
    return cube * falloff * ramp;
}

// One octave of simplex noise and its slopes, at a place from 0 to 1 in a cell.
float nb_terrain_simplex_2d_slopes(uint lattice, uvec2 cell, vec2 p, out vec2 slopes) {
    uint key_x0 = nb_terrain_hash_x(lattice, cell.x);
    uint key_x1 = nb_terrain_hash_x(lattice, cell.x + uint(1));
    uint key_y0 = nb_terrain_hash_y(lattice, cell.y);
    uint key_y1 = nb_terrain_hash_y(lattice, cell.y + uint(1));
    float total = p.x + p.y;

    // The corners lie on a way across the cell that steps along the axes in order of falling fraction.
    ivec2 turn = ivec2(int(p.y > p.x), int(p.x >= p.y));
    float shift0 = total * 0.21132487;
    vec2 slopes0;
    float n0 = nb_terrain_simplex_corner_2d_slopes(nb_terrain_pick(key_x0 ^ key_y0), p - shift0, slopes0);
    uvec2 far1 = uvec2(uint(turn.x - 1) >> uint(31), uint(turn.y - 1) >> uint(31));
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
    uvec2 cell = nb_terrain_whole_of_2d(origin, uint(0x002BB0D0));
    vec2 part = nb_terrain_part_of_2d(origin, uint(0x002BB0D0), -1.09275e-10 - 1.82e-16) +
            p * (0.000666667 - 3.33e-10);
    cell += uvec2(ivec2(floor(part)));
    part = fract(part);

    // Skews the lattice.
    int total = int(cell.x + cell.y);
    cell += nb_terrain_whole_of(total, uint(0x5DB3D743));
    part += nb_terrain_part_of(total, uint(0x5DB3D743), -5.60287e-11 - 3.72e-17) +
            (part.x + part.y) * (0.366025 + 4.04e-7);
    float sum = 0.0;
    vec2 sum_slopes = vec2(0.0);
    float scale = 1.0, weight = 0.50793651;
    for (int octave = 0; octave < 6; octave++) {
        uint lattice = uint(octave) * uint(4);
        cell += uvec2(ivec2(floor(part)));
        part = fract(part);
        vec2 moved = part + vec2(nb_terrain_offsets(octave * 2), nb_terrain_offsets(octave * 2 + 1));
        uvec2 moved_cell = cell + uvec2(moved);
        vec2 octave_slopes;
        float value = nb_terrain_simplex_2d_slopes(lattice, moved_cell, fract(moved), octave_slopes);
        sum += weight * value;
        sum_slopes += weight * scale * octave_slopes;
        part *= 2.0;
        cell *= uint(2);
        scale *= 2.0;
        weight *= 0.5;
    }
    slopes = sum_slopes * 0.00066666667;
    return sum;
}

// The slope of an absolute value. In a crease it is the slope just past it.
float nb_terrain_folded_slope(float value, float slope) {
    return value > 0.0 ? slope : (value < 0.0 ? -slope : abs(slope));
}

// A ridged sum of 4 octaves of simplex noise, with seed = 8, frequency = 0.0014285714285714, decorrelate =
// true. It gives its slopes too.
float nb_terrain_simplex_ridged_slopes(ivec2 origin, vec2 p, out vec2 slopes) {
    // The origin times 0.0014285714, in fixed point, so that no digit of the place in the cell is lost.
    uvec2 cell = nb_terrain_whole_of_2d(origin, uint(0x005D9F74));
    vec2 part = nb_terrain_part_of_2d(origin, uint(0x005D9F74), -1.01115e-10 - 2.24e-17) +
            p * (0.00142857 + 1.43e-9);
    cell += uvec2(ivec2(floor(part)));
    part = fract(part);

    // Skews the lattice.
    int total = int(cell.x + cell.y);
    cell += nb_terrain_whole_of(total, uint(0x5DB3D743));
    part += nb_terrain_part_of(total, uint(0x5DB3D743), -5.60287e-11 - 3.72e-17) +
            (part.x + part.y) * (0.366025 + 4.04e-7);
    float sum = 0.0;
    vec2 sum_slopes = vec2(0.0);
    float scale = 1.0, weight = 0.533333333;
    for (int octave = 0; octave < 4; octave++) {
        uint lattice = uint(24) + uint(octave) * uint(4);
        cell += uvec2(ivec2(floor(part)));
        part = fract(part);
        vec2 moved = part + vec2(nb_terrain_offsets(12 + octave * 2),
                nb_terrain_offsets(12 + octave * 2 + 1));
        uvec2 moved_cell = cell + uvec2(moved);
        vec2 octave_slopes;
        float value = nb_terrain_simplex_2d_slopes(lattice, moved_cell, fract(moved), octave_slopes);
        float ridge = 1.0 - abs(value);
        float steepness = -2.0 * ridge;
        sum += weight * (ridge * ridge);
        sum_slopes += weight * scale * (vec2(nb_terrain_folded_slope(value, octave_slopes.x),
                nb_terrain_folded_slope(value, octave_slopes.y)) * steepness);
        part *= 2.0;
        cell *= uint(2);
        scale *= 2.0;
        weight *= 0.5;
    }
    slopes = sum_slopes * 0.0014285714;
    return sum;
}

// The value at origin + p, and its exact slope along each axis.
float terrain_far_gradient(ivec2 origin, vec2 p, out vec2 gradient) {
    vec2 whole = trunc(clamp(p, vec2(-1e9), vec2(1e9)));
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
