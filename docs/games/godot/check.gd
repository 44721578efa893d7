# Flies the glider about, and compares the height below it with the one that the ground's shader works out there.
# Run `godot3 -s check.gd` in this folder.
extends SceneTree

const TOLERANCE = 0.005  # metres
const STARTS = [[0.0, 0.0, 130.0], [-52000.3, 31000.7, 260.0], [1e9, -1e9, 190.0]]  # x, z and the peaks
const STEPS = 200
const REPORT = "%d of %d heights, from %.0f to %.0f m, differ by over %s m; the worst by %.6f m"


func _initialize():
	var world = preload("world.gd").new()
	var material = world.new_material("res://check.gdshader")
	var viewport = Viewport.new()
	viewport.usage = Viewport.USAGE_2D
	viewport.hdr = false
	viewport.transparent_bg = true
	viewport.render_target_v_flip = true
	viewport.render_target_update_mode = Viewport.UPDATE_ONCE
	viewport.size = Vector2(STEPS, STARTS.size())  # last, or alpha would have only 2 bits
	root.add_child(viewport)

	# Each step of each flight has a pixel.
	var heights = []
	for row in STARTS.size():
		var glider = preload("glider.gd").new()
		glider.x = STARTS[row][0]
		glider.z = STARTS[row][1]
		world.set_peaks(STARTS[row][2])
		for step in STEPS:
			glider.fly(world, 0.1 * sin(step / 20.0), 0.0, 0.5)
			heights.append(world.height_at(glider.x, glider.z))
			var pixel = ColorRect.new()
			pixel.rect_position = Vector2(step, row)
			pixel.rect_size = Vector2.ONE
			pixel.material = material.duplicate()
			pixel.material.set_shader_param("place", world.centre(pixel.material, glider.x, glider.z))
			viewport.add_child(pixel)

	yield(VisualServer, "frame_post_draw")
	var drawn = StreamPeerBuffer.new()
	drawn.data_array = viewport.get_texture().get_data().get_data()
	var failures = 0
	var worst = 0.0
	for height in heights:
		var gap = abs(drawn.get_float() - height)
		failures += 0 if gap <= TOLERANCE else 1
		worst = max(worst, gap)
	print(REPORT % [failures, heights.size(), heights.min(), heights.max(), TOLERANCE, worst])
	quit(1 if failures > 0 else 0)
