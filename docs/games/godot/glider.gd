# A glider that keeps clear of the ground. Its place is in floats, which have 64 bits where a Vector3 has 32.

const SPEED = 90.0
const CLEARANCE = 45.0

var x = 0.0
var z = 0.0
var altitude = 120.0
var heading = 0.0  # in radians, to the left of north
var bank = 0.0


# The turn and the throttle are from -1 to 1.
func fly(world, turn: float, throttle: float, seconds: float):
	bank = lerp(bank, turn, 1.0 - exp(-4.0 * seconds))
	heading += bank * seconds
	var metres = SPEED * pow(3.0, throttle) * seconds
	x -= sin(heading) * metres
	z -= cos(heading) * metres

	var below = max(world.height_at(x, z), 0.0)
	var ahead = world.height_at(x - 120.0 * sin(heading), z - 120.0 * cos(heading))
	altitude = max(lerp(altitude, max(below, ahead) + CLEARANCE, 1.0 - exp(-seconds)), below + 5.0)
