// Writes the 32 bits of the height at one place as a pixel's four bytes.
shader_type canvas_item;
render_mode blend_disabled;

#include "ground.gdshaderinc"

uniform vec2 place;

void fragment() {
	uvec4 bytes = uvec4(floatBitsToUint(ground_at(place).x)) >> uvec4(ivec4(0, 8, 16, 24));
	COLOR = vec4(bytes & uvec4(uint(255))) / 255.0;
}
