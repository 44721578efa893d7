-- For each language, a program that calls every exported field as its header says, and prints a line of numbers for
-- each: at every point the value, and the gradient's value and slopes; then the grids; then the range.
local places = require "places"
local tables = require "noisebox.core.tables"
local text = require "noisebox.code.writing.text"

local drivers = {}

local function list(numbers)
  return table.concat(tables.map(numbers, text.real), ", ")
end

local function rows(lists, open, close)
  return table.concat(
    tables.map(lists, function(numbers)
      return open .. list(numbers) .. close
    end),
    ",\n"
  )
end

local GRIDS = tables.map(places.grids, function(grid)
  return { grid[3][1], grid[3][2], grid[3][3], grid[3][4], grid[4], grid[5], grid[1], grid[2] }
end)

-- The inputs in the order that the header gives: arrays first, and then by name.
local function inputs_of(case, spell)
  local arrays, numbers = {}, {}
  for _, name in ipairs(tables.names(case.inputs or {})) do
    local value = case.inputs[name]
    table.insert(type(value) == "table" and arrays or numbers, spell(name, value))
  end
  return table.concat(tables.append(arrays, numbers), ", ")
end

local function coordinates(case, pattern, first)
  local names = { case.inputs and first or nil }
  for axis = 1, case.dimensions do
    names[#names + 1] = pattern:format(axis - 1)
  end
  return table.concat(names, ", ")
end

local function number(value)
  return math.type(value) == "integer" and tostring(value) or text.real(value)
end

local function floats(values)
  return table.concat(
    tables.map(values, function(value)
      return text.real(value, true) .. "f"
    end),
    ", "
  )
end

function drivers.c(cases)
  local lines = { "#include <stdio.h>" }
  local function add(template, values)
    lines[#lines + 1] = text.filled(template, values or {})
  end
  for _, case in ipairs(cases) do
    add('#include "$1.h"', { case.name })
  end
  add("static const double points[][4] = {$1};", { rows(places.points, "{", "}") })
  add("static const double grids[][8] = {$1};", { rows(GRIDS, "{", "}") })
  add "static double out[1024];"
  add 'static void show(int count) { for (int i = 0; i < count; i++) printf(" %.17g", out[i]); }'
  for _, case in ipairs(cases) do
    local values =
      { f = case.identifiers.c, count = case.channels, points = #places.points, name = case.name }
    values.p, values.g = coordinates(case, "points[i][%d]", "&settings"), coordinates(case, "grids[i][%d]")
    values.s, values.upper = case.inputs and "&settings, " or "", values.f:upper()
    add('static void try_$name(void) {\nprintf("$name");', values)
    if case.inputs then
      values.inputs = inputs_of(case, function(name, value)
        if type(value) == "table" then add("static const float $1[] = {$2};", { name, floats(value) }) end
        return type(value) == "table" and name or number(value)
      end)
      add("static $f_settings settings;\n$f_setup(&settings, $inputs);", values)
    end
    add("for (int i = 0; i < $points; i++) {", values)
    add(case.channels > 1 and "$f($p, out); show($count);" or "out[0] = $f($p); show(1);", values)
    if case.has_gradient then
      add("out[0] = $f_gradient($p, out + 1); show(" .. case.dimensions + 1 .. ");", values)
    end
    add(
      "}\nfor (int i = 0; i < $1; i++) {\nint width = (int)grids[i][6], height = (int)grids[i][7];",
      { #GRIDS }
    )
    add(
      "$f_fill($sout, width, height, $g, grids[i][4], grids[i][5]); show(width * height * $count);\n}",
      setmetatable({ sout = values.s .. "out" }, { __index = values })
    )
    if case.channels == 1 then add("out[0] = $upper_LOW; out[1] = $upper_HIGH; show(2);", values) end
    add 'puts("");\n}'
  end
  add "int main(void) {"
  for _, case in ipairs(cases) do
    add("try_$1();", { case.name })
  end
  add "return 0;\n}"
  return "main.c", lines
end

function drivers.csharp(cases)
  local lines = { "using System;\nusing System.Globalization;\nstatic class Driver {" }
  local function add(template, values)
    lines[#lines + 1] = text.filled(template, values or {})
  end
  add("static double[][] points = {$1};", { rows(places.points, "new[] {", "}") })
  add("static double[][] grids = {$1};", { rows(GRIDS, "new[] {", "}") })
  add "static double[] o = new double[1024];"
  add "static System.Text.StringBuilder all = new System.Text.StringBuilder();"
  add "static void Show(int count) {"
  add 'for (int i = 0; i < count; i++) all.Append(" " + o[i].ToString("G17", CultureInfo.InvariantCulture));'
  add "}\nstatic void Main() {"
  for _, case in ipairs(cases) do
    local function outs(first, count)
      return table.concat(
        tables.map({ table.unpack({ 0, 1, 2, 3, 4 }, first + 1, first + count) }, function(i)
          return ("out o[%d]"):format(i)
        end),
        ", "
      )
    end
    local values = { f = case.identifiers.csharp, count = case.channels, name = case.name }
    values.p, values.g = coordinates(case, "p[%d]", "settings"), coordinates(case, "g[%d]")
    values.first = case.inputs and "settings, o" or "o"
    values.inputs = inputs_of(case, function(_, value)
      return type(value) == "table" and ("new[] {%s}"):format(floats(value)) or number(value)
    end)
    add('{\nall.Append("$name");', values)
    if case.inputs then add("var settings = new $f.Settings($inputs);", values) end
    add "foreach (var p in points) {"
    add(
      case.channels > 1 and "$f.Value($p, " .. outs(0, case.channels) .. "); Show($count);"
        or "o[0] = $f.Value($p); Show(1);",
      values
    )
    if case.has_gradient then
      add(
        ("o[0] = $f.Gradient($p, %s); Show(%d);"):format(outs(1, case.dimensions), case.dimensions + 1),
        values
      )
    end
    add "}\nforeach (var g in grids) {"
    add(
      "$f.Fill($first, (int)g[6], (int)g[7], $g, g[4], g[5]); Show((int)(g[6] * g[7]) * $count);\n}",
      values
    )
    if case.channels == 1 then add("o[0] = $f.Low; o[1] = $f.High; Show(2);", values) end
    add 'all.Append("\\n");\n}'
  end
  add "Console.Write(all);\n}\n}"
  return "main.cs", lines
end

local JAVASCRIPT = [[
import { throws } from "node:assert";
async function run(name, f, dimensions, channels, inputs) {
  const module = await import(`./${name}.mjs`);
  const first = inputs ? [module[`${f}_settings`](inputs)] : [];
  for (const wrong of inputs ? [{ noSuchSetting: 1 }, { [Object.keys(inputs).pop()]: "1" }] : []) {
    throws(() => module[`${f}_settings`]({ ...inputs, ...wrong }), TypeError);
  }
  const line = [name];
  for (const point of points) {
    const given = [...first, ...point.slice(0, dimensions)], out = [];
    if (channels > 1) module[f](...given, out);
    else line.push(module[f](...given));
    if (module[`${f}_gradient`]) line.push(module[`${f}_gradient`](...given, out));
    line.push(...out);
  }
  for (const grid of grids) {
    const values = new Float64Array(grid[6] * grid[7] * channels);
    module[`${f}_fill`](...first, values, grid[6], grid[7], ...grid.slice(0, dimensions), grid[4], grid[5]);
    line.push(...values);
  }
  if (channels === 1) line.push(module[`${f}_low`], module[`${f}_high`]);
  console.log(line.join(" "));
}]]

function drivers.js(cases)
  local lines = {
    ("const points = [%s], grids = [%s];"):format(rows(places.points, "[", "]"), rows(GRIDS, "[", "]")),
    JAVASCRIPT,
  }
  for _, case in ipairs(cases) do
    local inputs = inputs_of(case, function(name, value)
      return ("%s: %s"):format(
        text.camel_case(name),
        type(value) == "table" and "[" .. list(value) .. "]" or number(value)
      )
    end)
    lines[#lines + 1] = ('await run("%s", "%s", %d, %d, %s);'):format(
      case.name,
      case.identifiers.js,
      case.dimensions,
      case.channels,
      case.inputs and "{" .. inputs .. "}" or "null"
    )
  end
  return "main.mjs", lines
end

-- Whole numbers are passed as Lua 5.4's integers, as a caller would.
local LUA = [[
local unpack = unpack or table.unpack
local function run(name, f, dimensions, channels, inputs)
  local module, line = dofile(name .. ".lua"), { name }
  local settings = inputs and module[f .. "_settings"](inputs)
  local function call(ending, ...)
    if settings then return module[f .. ending](settings, ...) end
    return module[f .. ending](...)
  end
  local function show(numbers)
    for _, value in ipairs(numbers) do line[#line + 1] = ("%.17g"):format(value) end
  end
  for _, point in ipairs(points) do
    for axis, value in ipairs(point) do point[axis] = value == math.floor(value) and math.floor(value) or value end
    show { call("", unpack(point, 1, dimensions)) }
    if module[f .. "_gradient"] then
      local results = { call("_gradient", unpack(point, 1, dimensions)) }
      show { table.remove(results), unpack(results) }
    end
  end
  for _, grid in ipairs(grids) do
    local values, given = {}, { unpack(grid, 1, dimensions) }
    given[dimensions + 1], given[dimensions + 2] = grid[5], grid[6]
    call("_fill", values, math.floor(grid[7]), math.floor(grid[8]), unpack(given))
    show(values)
  end
  if channels == 1 then show { module[f .. "_low"], module[f .. "_high"] } end
  print(table.concat(line, " "))
end]]

function drivers.lua(cases)
  local lines =
    { ("local points, grids = {%s}, {%s}"):format(rows(places.points, "{", "}"), rows(GRIDS, "{", "}")), LUA }
  for _, case in ipairs(cases) do
    local inputs = inputs_of(case, function(name, value)
      return ("%s = %s"):format(name, type(value) == "table" and "{" .. list(value) .. "}" or number(value))
    end)
    lines[#lines + 1] = ('run("%s", "%s", %d, %d, %s)'):format(
      case.name,
      case.identifiers.lua,
      case.dimensions,
      case.channels,
      case.inputs and "{" .. inputs .. "}" or "nil"
    )
  end
  return "main.lua", lines
end

-- Godot cannot print a double in full, so each case's numbers go into a file.
local GDSCRIPT = [[
func run(name, dimensions, channels, inputs):
	var field = load("res://%s.gd" % name).new()
	var first = [] if inputs == null else [field.callv("make_settings", inputs)]
	var line = []
	for point in points:
		var given = first + point.slice(0, dimensions - 1)
		var value = field.callv("value_at", given)
		line += value if channels > 1 else [value]
		if field.has_method("gradient_at"): line += field.callv("gradient_at", given)
	for grid in grids:
		var values = []
		values.resize(grid[6] * grid[7] * channels)
		field.callv("fill", first + [values, grid[6], grid[7] ] + grid.slice(0, dimensions - 1) + grid.slice(4, 5))
		line += values
	if channels == 1: line += [field.LOW, field.HIGH]
	var file = File.new()
	file.open("res://%s.f64" % name, File.WRITE)
	for value in line: file.store_double(value)
	file.close()

func _init():]]

function drivers.gdscript(cases)
  local literal = require("noisebox.code.languages.gdscript").literal
  local function array(items)
    if type(items) == "number" then return literal(items, math.type(items) == "float" and "real" or "int") end
    return "[" .. table.concat(tables.map(items, array), ", ") .. "]"
  end
  local lines =
    { "extends SceneTree", "var points = " .. array(places.points), "var grids = " .. array(GRIDS), GDSCRIPT }
  for _, case in ipairs(cases) do
    local inputs = inputs_of(case, function(_, value)
      return array(value)
    end)
    inputs = case.inputs and "[" .. inputs .. "]" or "null"
    lines[#lines + 1] = ('\trun("%s", %d, %d, %s)'):format(case.name, case.dimensions, case.channels, inputs)
  end
  return "main.gd", tables.append(lines, { "\tquit()" })
end

return drivers
