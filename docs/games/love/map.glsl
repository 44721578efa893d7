// Paints the map. It follows terrain.glsl, which gives it terrain_far_gradient.
uniform ivec2 origin;  // near the player, in whole metres
uniform vec2 corner;   // the screen's, from the origin
uniform float metres_per_pixel;

vec3 sea(float depth) {
    vec3 color = mix(vec3(0.42, 0.76, 0.76), vec3(0.16, 0.47, 0.62), smoothstep(0.0, 9.0, depth));
    return mix(color, vec3(0.07, 0.22, 0.42), smoothstep(6.0, 38.0, depth));
}

vec3 land(float height, vec2 slope) {
    vec3 color = mix(vec3(0.90, 0.84, 0.62), vec3(0.56, 0.70, 0.38), smoothstep(1.0, 3.0, height));
    color = mix(color, vec3(0.30, 0.50, 0.30), smoothstep(4.0, 30.0, height));
    color = mix(color, vec3(0.58, 0.52, 0.45), smoothstep(35.0, 70.0, height + 20.0 * length(slope)));
    color = mix(color, vec3(0.97), smoothstep(88.0, 100.0, height));
    float sun = max(dot(normalize(vec3(-slope, 0.8)), normalize(vec3(-1.0, -1.0, 1.3))), 0.0);
    return color * (vec3(0.42, 0.47, 0.60) + sun * vec3(0.80, 0.72, 0.52));
}

vec4 effect(vec4 tint, Image image, vec2 uv, vec2 pixel) {
    vec2 slope;
    float height = terrain_far_gradient(origin, corner + pixel * metres_per_pixel, slope);
#ifdef HEIGHTS
    return vec4(height, slope, 1.0);
#endif
    // The slope turns a difference of height into pixels, so lines have one width everywhere.
    float rise = length(slope) * metres_per_pixel + 1e-4;
    float contour = 1.0 - smoothstep(0.0, 1.0, abs(mod(height + 10.0, 20.0) - 10.0) / rise);
    vec3 water = mix(vec3(0.95), sea(-height), smoothstep(0.5, 2.5, -height / rise));
    vec3 ground = land(height, slope) * (1.0 - 0.12 * contour);
    return vec4(mix(water, ground, smoothstep(-0.5, 0.5, height / rise)), 1.0);
}
