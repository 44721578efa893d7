// Paints the inside of a sphere, from the ground's haze at the horizon to blue overhead.
shader_type spatial;
render_mode unshaded, cull_front;

varying float rise;

void vertex() {
	rise = normalize(VERTEX).y;
}

void fragment() {
	ALBEDO = mix(vec3(0.638, 0.729, 0.848), vec3(0.16, 0.36, 0.75), smoothstep(0.0, 0.4, rise));
}
