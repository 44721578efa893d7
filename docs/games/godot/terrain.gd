# An endless world: a 2D field, from about -70 to 330.
# Made by noisebox 0.2.0, with
#     noisebox export world.lua -o terrain.gd
#
#     const Terrain = preload("...")  # this file
#     var settings = Terrain.make_settings(peaks)  # once
#     var value = Terrain.value_at(settings, x, y)
#     var slopes = Terrain.gradient_at(settings, x, y)  # [value, dx, dy]
#     Terrain.fill(settings, values, width, height, x, y, step_x, step_y)  # an Array of width * height
#
# It is for Godot 3 and 4, and gives noisebox's own values. Any thread may call it.
#
# peaks is a number that is kept from 0 to 260; 130 by default.

# No value lies outside these.
const LOW = -70.00028228759766
const HIGH = 330.0023600041599

# How far each octave is moved along each axis, in cells.
const OFFSETS = [
	(0.946166574954987 - 4.44e-16), (0.405304610729218 - 4.44e-16), 0.567985475063324,
	(0.159086048603058 - 1.39e-16), 0.449093222618103, (0.417714357376099 - 3.89e-16),
	0.4211972951889038, (0.100135624408722 - 6.94e-17), 0.0704735517501831,
	0.7813364267349243, (0.219597816467285 + 1.67e-16), (0.926721394062042 + 2.22e-16),
	0.08536636829376221, (0.175543606281281 - 4.72e-16), 0.7632121443748474,
	0.3340988755226135, 0.6778336763381958, 0.7582833170890808,
	(0.0211098194122314 + 4.51e-17), 0.6231942772865295,
]

# For each seed, what the hash adds and what it flips, along each axis.
const HASHES = [
	0xDF7D752A, 0xDCFAABE8, 0xF4A928C6, 0x6BE3B043, 0x94333F8D, 0x252051A6, 0x424DF817, 0x41BA41B0,
	0x8507BD83, 0xA7874AC4, 0xD15786BA, 0xD800B2CF, 0xA048D460, 0x8B5E2735, 0x9629B099, 0x87717366,
	0xEAC02E8D, 0xFF1C6399, 0x5001E8A4, 0xD7F08A35, 0xBBB3F1F1, 0x6A242F3B, 0x88498691, 0xBDCCDA55,
	0xE9E06BFE, 0xF6F3E6D3, 0xAE057235, 0xFEBB5F58, 0x7C4ADAE6, 0x9F3494F9, 0xEB246E1C, 0x18533346,
	0xB412F14B, 0xA427CCEA, 0x12C4707C, 0x059972C6, 0xC6CBE9A7, 0x1506432B, 0xE062CF3C, 0xF2A51A27,
]

# The y of each of 16 unit vectors.
const GRADIENTS_2D_Y = [
	(0.195090322016128 + 3.33e-16), 0.5555702330196023, 0.8314696123025452,
	(0.98078528040323 + 4.44e-16), (0.98078528040323 + 4.44e-16), 0.8314696123025452,
	0.5555702330196023, (0.195090322016128 + 3.33e-16), (-0.195090322016128 - 3.33e-16),
	-0.5555702330196023, -0.8314696123025452, (-0.98078528040323 - 4.44e-16),
	(-0.98078528040323 - 4.44e-16), -0.8314696123025452, -0.5555702330196023,
	(-0.195090322016128 - 3.33e-16),
]

# The x of each of 16 unit vectors.
const GRADIENTS_2D_X = [
	(0.98078528040323 + 4.44e-16), 0.8314696123025452, 0.5555702330196023,
	(0.195090322016128 + 3.33e-16), (-0.195090322016128 - 3.33e-16), -0.5555702330196023,
	-0.8314696123025452, (-0.98078528040323 - 4.44e-16), (-0.98078528040323 - 4.44e-16),
	-0.8314696123025452, -0.5555702330196023, (-0.195090322016128 - 3.33e-16),
	(0.195090322016128 + 3.33e-16), 0.5555702330196023, 0.8314696123025452,
	(0.98078528040323 + 4.44e-16),
]

static func _is_finite(x: float) -> bool:
	return abs(x) < INF

# Gives the limit for NaN too.
static func _no_less(value: float, limit: float) -> float:
	return value if value > limit else limit

static func _no_more(value: float, limit: float) -> float:
	return value if value < limit else limit

static func _set_up(settings: Dictionary, peaks: float) -> void:
	settings.peaks = _no_more(_no_less(peaks, 0.0), 260.0)

# The lattice repeats after 2^32 cells, so a coordinate beyond is brought back. One that is not finite is
# read as 0.
static func _reduce(x: float) -> float:
	return x if abs(x) < 4294967296.0 else (x - floor(x / 4294967296.0) * 4294967296.0 if _is_finite(x) else 0.0)

# The cell that a coordinate is in, and how far across it, from 0 to 1.
static func _split_moved(x: float, offset: float) -> Array:
	var whole: float = floor(x)

	# The offset is added last, so that it is not rounded away far from the origin.
	var moved: float = x - whole + offset
	var carry: int = int(moved >= 1.0)
	return [int(whole) + carry, moved - 1.0 * carry]

# A lattice point is hashed along each axis apart, so that corners share the work.
static func _hash_x(lattice: int, cell: int) -> int:
	var bits: int = cell * 0x9E3779B1 + HASHES[lattice]
	return (bits ^ ((bits & 0xFFFFFFFF) >> 15) ^ HASHES[lattice + 1]) * 0x7FEB352D

static func _hash_y(lattice: int, cell: int) -> int:
	var bits: int = cell * 0x85EBCA77 + HASHES[lattice + 2]
	return (bits ^ ((bits & 0xFFFFFFFF) >> 15) ^ HASHES[lattice + 3]) * 0x846CA68B

# Which of the 16 gradients a point has.
static func _pick(keys: int) -> int:
	return ((keys * 0x2C1B3C6D) & 0xFFFFFFFF) >> 28

# The height of a ramp that rises through 0 along one of the gradients.
static func _ramp_2d(direction: int, x: float, y: float) -> float:
	return GRADIENTS_2D_X[direction] * x + GRADIENTS_2D_Y[direction] * y

# What a corner adds, this far from it: a ramp that dies away, to 0 where no room is left.
static func _simplex_corner_2d(direction: int, x: float, y: float) -> float:
	var room: float = 0.5 - x * x - y * y
	var falloff: float = (room + abs(room)) / 2.0
	var cube: float = 99.2 * falloff * falloff * falloff
	var ramp: float = _ramp_2d(direction, x, y)
	return cube * falloff * ramp

# One octave of simplex noise, at a place from 0 to 1 in a cell.
static func _simplex_2d(lattice: int, cell_x: int, cell_y: int, x: float, y: float) -> float:
	var key_x0: int = _hash_x(lattice, cell_x)
	var key_x1: int = _hash_x(lattice, cell_x + 1)
	var key_y0: int = _hash_y(lattice, cell_y)
	var key_y1: int = _hash_y(lattice, cell_y + 1)
	var total: float = x + y

	# The corners lie on a way across the cell that steps along the axes in order of falling fraction.
	var turn_x: int = int(y > x)
	var turn_y: int = int(x >= y)
	var shift0: float = total * (0.211324865405187 + 1.39e-16)
	var n0: float = _simplex_corner_2d(_pick(key_x0 ^ key_y0), x - shift0, y - shift0)
	var far_x1: int = ((turn_x - 1) & 0xFFFFFFFF) >> 31
	var far_y1: int = ((turn_y - 1) & 0xFFFFFFFF) >> 31
	var shift1: float = (total - 1.0) * (0.211324865405187 + 1.39e-16)
	var direction1: int = _pick((key_x0 + far_x1 * (key_x1 - key_x0)) ^ (key_y0 + far_y1 * (key_y1 - key_y0)))
	var away_x1: float = x - 1.0 * far_x1 - shift1
	var away_y1: float = y - 1.0 * far_y1 - shift1
	var n1: float = _simplex_corner_2d(direction1, away_x1, away_y1)
	var shift2: float = (total - 2.0) * (0.211324865405187 + 1.39e-16)
	var n2: float = _simplex_corner_2d(_pick(key_x1 ^ key_y1), x - 1.0 - shift2, y - 1.0 - shift2)
	return n0 + n1 + n2

# fBm of 6 octaves of simplex noise, with seed = 7, frequency = 0.00066666666666667, decorrelate = true.
static func _simplex_fbm(x: float, y: float) -> float:
	x *= (6.66666666666667e-04 - 3.25e-19)
	y *= (6.66666666666667e-04 - 3.25e-19)
	var skew: float = (x + y) * 0.3660254037844386
	x += skew
	y += skew
	x = _reduce(x)
	y = _reduce(y)
	var sum: float = 0.0
	var scale: float = 1.0
	var weight: float = 0.5079365079365079
	for octave in range(0, 6):
		var lattice: int = octave * 4
		var results: Array = _split_moved(x * scale, OFFSETS[octave * 2])
		var cell_x: int = results[0]
		var part_x: float = results[1]
		var results2: Array = _split_moved(y * scale, OFFSETS[octave * 2 + 1])
		var cell_y: int = results2[0]
		var part_y: float = results2[1]
		sum += weight * _simplex_2d(lattice, cell_x, cell_y, part_x, part_y)
		scale *= 2.0
		weight *= 0.5
	return sum

# A ridged sum of 4 octaves of simplex noise, with seed = 8, frequency = 0.0014285714285714, decorrelate =
# true.
static func _simplex_ridged(x: float, y: float) -> float:
	x *= (1.42857142857143e-03 - 1.52e-18)
	y *= (1.42857142857143e-03 - 1.52e-18)
	var skew: float = (x + y) * 0.3660254037844386
	x += skew
	y += skew
	x = _reduce(x)
	y = _reduce(y)
	var sum: float = 0.0
	var scale: float = 1.0
	var weight: float = 0.5333333333333333
	for octave in range(0, 4):
		var lattice: int = 24 + octave * 4
		var results: Array = _split_moved(x * scale, OFFSETS[12 + octave * 2])
		var cell_x: int = results[0]
		var part_x: float = results[1]
		var results2: Array = _split_moved(y * scale, OFFSETS[12 + octave * 2 + 1])
		var cell_y: int = results2[0]
		var part_y: float = results2[1]
		var value: float = _simplex_2d(lattice, cell_x, cell_y, part_x, part_y)
		var ridge: float = 1.0 - abs(value)
		sum += weight * (ridge * ridge)
		scale *= 2.0
		weight *= 0.5
	return sum

# The greater of two, or NaN if either is.
static func _higher(a: float, b: float) -> float:
	return a if (a > b or is_nan(a)) else b

# The less of two, or NaN if either is.
static func _lower(a: float, b: float) -> float:
	return a if (a < b or is_nan(a)) else b

static func _limit(x: float, low: float, high: float) -> float:
	return _lower(_higher(x, low), high)

# The smoothstep from 0 to 1.
static func _ease(x: float) -> float:
	var t: float = _limit(x, 0.0, 1.0)
	return _lower(t * t * (3.0 - 2.0 * t), 1.0)

# The value at a point.
static func value_at(settings: Dictionary, x: float, y: float) -> float:
	var fbm: float = _simplex_fbm(x, y)
	var ridged: float = _simplex_ridged(x, y)
	return 70.0 * fbm + settings.peaks * _ease((fbm - 0.02) / 0.48) * ridged * ridged

# What a corner adds, this far from it: a ramp that dies away, to 0 where no room is left.
static func _simplex_corner_2d_slopes(direction: int, x: float, y: float) -> Array:
	var room: float = 0.5 - x * x - y * y
	var falloff: float = (room + abs(room)) / 2.0
	var cube: float = 99.2 * falloff * falloff * falloff
	var ramp: float = _ramp_2d(direction, x, y)
	return [cube * falloff * ramp, cube * (falloff * GRADIENTS_2D_X[direction] - 8.0 * ramp * x), \
			cube * (falloff * GRADIENTS_2D_Y[direction] - 8.0 * ramp * y)]

# One octave of simplex noise and its slopes, at a place from 0 to 1 in a cell.
static func _simplex_2d_slopes(lattice: int, cell_x: int, cell_y: int, x: float, y: float) -> Array:
	var key_x0: int = _hash_x(lattice, cell_x)
	var key_x1: int = _hash_x(lattice, cell_x + 1)
	var key_y0: int = _hash_y(lattice, cell_y)
	var key_y1: int = _hash_y(lattice, cell_y + 1)
	var total: float = x + y

	# The corners lie on a way across the cell that steps along the axes in order of falling fraction.
	var turn_x: int = int(y > x)
	var turn_y: int = int(x >= y)
	var shift0: float = total * (0.211324865405187 + 1.39e-16)
	var results: Array = _simplex_corner_2d_slopes(_pick(key_x0 ^ key_y0), x - shift0, y - shift0)
	var n0: float = results[0]
	var dx0: float = results[1]
	var dy0: float = results[2]
	var far_x1: int = ((turn_x - 1) & 0xFFFFFFFF) >> 31
	var far_y1: int = ((turn_y - 1) & 0xFFFFFFFF) >> 31
	var shift1: float = (total - 1.0) * (0.211324865405187 + 1.39e-16)
	var direction1: int = _pick((key_x0 + far_x1 * (key_x1 - key_x0)) ^ (key_y0 + far_y1 * (key_y1 - key_y0)))
	var away_x1: float = x - 1.0 * far_x1 - shift1
	var away_y1: float = y - 1.0 * far_y1 - shift1
	var results2: Array = _simplex_corner_2d_slopes(direction1, away_x1, away_y1)
	var n1: float = results2[0]
	var dx1: float = results2[1]
	var dy1: float = results2[2]
	var shift2: float = (total - 2.0) * (0.211324865405187 + 1.39e-16)
	var results3: Array = _simplex_corner_2d_slopes(_pick(key_x1 ^ key_y1), x - 1.0 - shift2, y - 1.0 - shift2)
	var n2: float = results3[0]
	var dx2: float = results3[1]
	var dy2: float = results3[2]
	return [n0 + n1 + n2, dx0 + dx1 + dx2, dy0 + dy1 + dy2]

# fBm of 6 octaves of simplex noise, with seed = 7, frequency = 0.00066666666666667, decorrelate = true. It
# gives its slopes too.
static func _simplex_fbm_slopes(x: float, y: float) -> Array:
	x *= (6.66666666666667e-04 - 3.25e-19)
	y *= (6.66666666666667e-04 - 3.25e-19)
	var skew: float = (x + y) * 0.3660254037844386
	x += skew
	y += skew
	x = _reduce(x)
	y = _reduce(y)
	var sum: float = 0.0
	var sum_dx: float = 0.0
	var sum_dy: float = 0.0
	var scale: float = 1.0
	var weight: float = 0.5079365079365079
	for octave in range(0, 6):
		var lattice: int = octave * 4
		var results: Array = _split_moved(x * scale, OFFSETS[octave * 2])
		var cell_x: int = results[0]
		var part_x: float = results[1]
		var results2: Array = _split_moved(y * scale, OFFSETS[octave * 2 + 1])
		var cell_y: int = results2[0]
		var part_y: float = results2[1]
		var results3: Array = _simplex_2d_slopes(lattice, cell_x, cell_y, part_x, part_y)
		var value: float = results3[0]
		var dx: float = results3[1]
		var dy: float = results3[2]
		sum += weight * value
		sum_dx += weight * scale * dx
		sum_dy += weight * scale * dy
		scale *= 2.0
		weight *= 0.5
	return [sum, sum_dx * (6.66666666666667e-04 - 3.25e-19), sum_dy * (6.66666666666667e-04 - 3.25e-19)]

# The slope of an absolute value. In a crease it is the slope just past it.
static func _folded_slope(value: float, slope: float) -> float:
	return slope if value > 0.0 else (-slope if value < 0.0 else abs(slope))

# A ridged sum of 4 octaves of simplex noise, with seed = 8, frequency = 0.0014285714285714, decorrelate =
# true. It gives its slopes too.
static func _simplex_ridged_slopes(x: float, y: float) -> Array:
	x *= (1.42857142857143e-03 - 1.52e-18)
	y *= (1.42857142857143e-03 - 1.52e-18)
	var skew: float = (x + y) * 0.3660254037844386
	x += skew
	y += skew
	x = _reduce(x)
	y = _reduce(y)
	var sum: float = 0.0
	var sum_dx: float = 0.0
	var sum_dy: float = 0.0
	var scale: float = 1.0
	var weight: float = 0.5333333333333333
	for octave in range(0, 4):
		var lattice: int = 24 + octave * 4
		var results: Array = _split_moved(x * scale, OFFSETS[12 + octave * 2])
		var cell_x: int = results[0]
		var part_x: float = results[1]
		var results2: Array = _split_moved(y * scale, OFFSETS[12 + octave * 2 + 1])
		var cell_y: int = results2[0]
		var part_y: float = results2[1]
		var results3: Array = _simplex_2d_slopes(lattice, cell_x, cell_y, part_x, part_y)
		var value: float = results3[0]
		var dx: float = results3[1]
		var dy: float = results3[2]
		var ridge: float = 1.0 - abs(value)
		var steepness: float = -2.0 * ridge
		sum += weight * (ridge * ridge)
		sum_dx += weight * scale * (_folded_slope(value, dx) * steepness)
		sum_dy += weight * scale * (_folded_slope(value, dy) * steepness)
		scale *= 2.0
		weight *= 0.5
	return [sum, sum_dx * (1.42857142857143e-03 - 1.52e-18), sum_dy * (1.42857142857143e-03 - 1.52e-18)]

# The value at a point, and its exact slope along each axis.
static func gradient_at(settings: Dictionary, x: float, y: float) -> Array:
	var results: Array = _simplex_fbm_slopes(x, y)
	var fbm: float = results[0]
	var fbm_dx: float = results[1]
	var fbm_dy: float = results[2]
	var ratio: float = (fbm - 0.02) / 0.48
	var product: float = settings.peaks * _ease(ratio)
	var results2: Array = _simplex_ridged_slopes(x, y)
	var ridged: float = results2[0]
	var ridged_dx: float = results2[1]
	var ridged_dy: float = results2[2]
	var product2: float = product * ridged
	var factor: float = _higher(ratio * (1.0 - ratio), 0.0) * 6.0
	var dx: float = ridged * (settings.peaks * (factor * (fbm_dx / 0.48))) + product * ridged_dx
	var dy: float = ridged * (settings.peaks * (factor * (fbm_dy / 0.48))) + product * ridged_dy
	return [70.0 * fbm + product2 * ridged, 70.0 * fbm_dx + (ridged * dx + product2 * ridged_dx), \
			70.0 * fbm_dy + (ridged * dy + product2 * ridged_dy)]

# Fills a grid row by row. The sample in column i of row j lies at x + i * step_x, y + j * step_y.
static func fill(settings: Dictionary, values: Array, width: int, height: int, x: float, y: float, \
		step_x: float, step_y: float) -> void:
	for j in range(0, height):
		for i in range(0, width):
			values[j * width + i] = value_at(settings, x + 1.0 * i * step_x, y + 1.0 * j * step_y)

# Makes the settings, which are only read afterwards.
static func make_settings(peaks: float = 130.0) -> Dictionary:
	var settings: Dictionary = {}
	_set_up(settings, peaks)
	return settings
