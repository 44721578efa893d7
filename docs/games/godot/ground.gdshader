// Lifts a flat mesh into the land, and paints it.
shader_type spatial;
render_mode unshaded;

#include "ground.gdshaderinc"

varying vec2 place;

void vertex() {
	place = VERTEX.xz;
	VERTEX.y = max(ground_at(place).x, 0.0);
}

vec3 sea_color(float depth) {
	vec3 color = mix(vec3(0.42, 0.76, 0.76), vec3(0.16, 0.47, 0.62), smoothstep(0.0, 9.0, depth));
	color = mix(color, vec3(0.09, 0.28, 0.48), smoothstep(6.0, 38.0, depth));
	return mix(vec3(0.95), color, smoothstep(0.05, 0.4, depth));
}

vec3 land_color(float height, vec2 slope) {
	vec3 color = mix(vec3(0.90, 0.84, 0.62), vec3(0.52, 0.68, 0.34), smoothstep(1.0, 3.0, height));
	color = mix(color, vec3(0.27, 0.47, 0.27), smoothstep(4.0, 30.0, height));
	color = mix(color, vec3(0.55, 0.49, 0.43), smoothstep(45.0, 70.0, height + 30.0 * length(slope)));
	color = mix(color, vec3(0.97), smoothstep(80.0, 86.0, height - 12.0 * length(slope)));
	float sun = max(dot(normalize(vec3(-slope, 0.8)), normalize(vec3(-0.4, 1.0, 0.75))), 0.0);
	return color * (vec3(0.42, 0.48, 0.62) + sun * vec3(0.80, 0.68, 0.45));
}

void fragment() {
	vec3 ground = ground_at(place);
	vec3 color = ground.x > 0.0 ? land_color(ground.x, ground.yz) : sea_color(-ground.x);
	// The haze is complete before the mesh ends.
	float haze = smoothstep(0.0, 1.0, pow(length(VERTEX) / 1450.0, 2.0));
	ALBEDO = mix(pow(color, vec3(2.2)), vec3(0.638, 0.729, 0.848), haze);
}
