# The world, twice over: terrain.gd answers the game's questions, and terrain.gdshaderinc draws it.

const Terrain = preload("terrain.gd")
const SPACING = 8  # metres between the ground's vertices

var peaks: float
var settings: Dictionary


func _init():
	set_peaks(130.0)


func set_peaks(metres: float):
	peaks = clamp(metres, 0.0, 260.0)
	settings = Terrain.make_settings(peaks)


func height_at(x: float, z: float) -> float:
	return Terrain.value_at(settings, x, z)


# Godot 3 has no #include, so this does its work. In Godot 4, load(path) is enough.
func new_material(path: String) -> ShaderMaterial:
	var material = ShaderMaterial.new()
	material.shader = Shader.new()
	var code = read(path)
	for name in ["ground.gdshaderinc", "terrain.gdshaderinc"]:
		code = code.replace('#include "%s"' % name, read("res://" + name))
	material.shader.code = code
	return material


func read(path: String) -> String:
	var file = File.new()
	file.open(path, File.READ)
	return file.get_as_text()


# Centres a material on the vertex nearest to (x, z), and gives the way from there to (x, z).
# A Vector2 would round a far place, so the centre goes as whole numbers.
func centre(material: ShaderMaterial, x: float, z: float) -> Vector2:
	var origin_x = int(round(x / SPACING)) * SPACING
	var origin_z = int(round(z / SPACING)) * SPACING
	material.set_shader_param("origin_x", origin_x)
	material.set_shader_param("origin_z", origin_z)
	material.set_shader_param("terrain_peaks", peaks)
	return Vector2(x - origin_x, z - origin_z)
