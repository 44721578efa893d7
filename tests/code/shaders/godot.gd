# Draws the jobs of godot/chosen.txt in Godot 3, and saves their pixels. A job with no rows is only parsed.
extends SceneTree

const WIDTH = 128


func read(path):
	var file = File.new()
	file.open(path, File.READ)
	return file.get_buffer(file.get_len())


func picture(width, height, bytes):
	var image = Image.new()
	image.create_from_data(width, height, false, Image.FORMAT_RF, bytes)
	return image


func parameter(parts):
	if parts.size() == 1:
		return float(parts[0])
	var bytes = read(parts[0])
	var width = int(parts[1])
	var height = int(parts[2])
	if parts.size() == 3:
		var flat = ImageTexture.new()
		flat.create_from_image(picture(width, height, bytes), 0)
		return flat
	var solid = Texture3D.new()
	var layer = 4 * width * height
	solid.create(width, height, int(parts[3]), Image.FORMAT_RF, 0)
	for k in int(parts[3]):
		solid.set_layer_data(picture(width, height, bytes.subarray(k * layer, (k + 1) * layer - 1)), k)
	return solid


func parse(name):
	var shader = Shader.new()
	shader.code = read("godot/%s.txt" % name).get_string_from_utf8()
	VisualServer.shader_get_param_list(shader.get_rid())  # Godot parses nothing until it is asked
	return shader


func add_viewport(words, shader):
	var rectangle = ColorRect.new()
	rectangle.rect_size = Vector2(WIDTH, int(words[1]))
	rectangle.material = ShaderMaterial.new()
	rectangle.material.shader = shader
	for i in range(2, words.size()):
		var sides = words[i].split("=")
		rectangle.material.set_shader_param(sides[0], parameter(sides[1].split(",")))
	var viewport = Viewport.new()
	viewport.usage = Viewport.USAGE_2D
	viewport.hdr = false
	viewport.transparent_bg = true
	viewport.size = rectangle.rect_size  # last, or alpha has two bits
	viewport.render_target_update_mode = Viewport.UPDATE_ONCE
	viewport.add_child(rectangle)
	root.add_child(viewport)
	return viewport


func _initialize():
	var viewports = {}
	for line in read("godot/chosen.txt").get_string_from_utf8().split("\n", false):
		var words = line.split(" ")
		var shader = parse(words[0])
		if words[1] != "0":
			viewports[words[0]] = add_viewport(words, shader)
	yield(VisualServer, "frame_post_draw")
	for name in viewports:
		var file = File.new()
		file.open("godot/%s.r32" % name, File.WRITE)
		file.store_buffer(viewports[name].get_texture().get_data().get_data())
		file.close()
	quit()
