// The ground round the origin that world.gd sets. Both the scene and the check read it.
#include "terrain.gdshaderinc"

uniform int origin_x;
uniform int origin_z;

// The height, and its slopes along x and z.
vec3 ground_at(vec2 offset) {
	vec2 slopes;
	float metres = terrain_far_gradient(ivec2(origin_x, origin_z), offset, slopes);
	return vec3(metres, slopes);
}
