# A flight over an endless world. The glider stays at the scene's origin, and the ground moves under it.
extends Spatial

const READOUT = "Ground %.1f m      at %.2f, %.2f km\nArrows: fly      Q, E: mountains      F: 100,000 km east"

var world = preload("world.gd").new()
var glider = preload("glider.gd").new()


func _ready():
	$Ground.material_override = world.new_material("res://ground.gdshader")
	$Sky.material_override = world.new_material("res://sky.gdshader")


func held(key: int) -> float:
	return float(Input.is_key_pressed(key))


func _process(seconds):
	glider.fly(world, held(KEY_LEFT) - held(KEY_RIGHT), held(KEY_UP) - held(KEY_DOWN), seconds)
	if held(KEY_E) != held(KEY_Q):
		world.set_peaks(world.peaks + 80.0 * seconds * (held(KEY_E) - held(KEY_Q)))

	var offset = world.centre($Ground.material_override, glider.x, glider.z)
	$Ground.transform.origin = Vector3(-offset.x, -glider.altitude, -offset.y)
	$Glider.rotation = Vector3(0.0, glider.heading, 0.6 * glider.bank)
	var eye = Vector3(0.0, 26.0, 60.0).rotated(Vector3.UP, glider.heading)
	$Camera.look_at_from_position(eye, Vector3(0.0, 12.0, 0.0), Vector3.UP)
	$Readout.text = READOUT % [world.height_at(glider.x, glider.z), glider.x / 1000.0, glider.z / 1000.0]


func _input(event):
	if event is InputEventKey and event.pressed and event.scancode == KEY_F:
		glider.x += 1e8
	if event.is_action_pressed("ui_cancel"):
		get_tree().quit()
