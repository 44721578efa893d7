#include "script/errors/foreign_names.h"

#include "base/limits.h"

// The tests run all that stands between backticks.
typedef struct {
    const char *names, *advice;
} Phrase;

static const Phrase GLOBALS[] = {
    // The sketch
    {"createCanvas resizeCanvas canvas frame",
     "write `return nb.sketch { size = { 400, 400 }, draw = function(canvas, model, frame) end }`, and draw "
     "inside that function"},
    {"width height windowWidth windowHeight iResolution u_resolution",
     "in draw write `local width, height = canvas:size()`"},
    {"frameCount iFrame", "in draw write `frame.index`, which counts from 0"},
    {"iTime u_time", "for the seconds write `frame.time` in draw, or `p.time` in build"},
    {"millis", "in draw write `1000 * frame.time`"},
    {"deltaTime iTimeDelta",
     "write `nb.sketch { update = function(model, dt) end }`, where dt is in seconds"},
    {"mouseX mouseY iMouse u_mouse", "in draw write `local pointer = frame.pointer or { x = 0, y = 0 }`, and "
                                     "then `pointer.x` and `pointer.y`"},
    {"mouseIsPressed", "in draw write `frame.pointer and frame.pointer.down`"},
    {"keyCode keyIsPressed keyIsDown",
     "write `nb.sketch { input = function(event, model) print(event.key) end }`"},
    {"frameRate", "write `nb.sketch { fps = 30 }`"},
    {"noLoop", "leave it out: a sketch stands still unless it reads the time, as `frame.time` does"},
    {"createSlider", "write `nb.sketch { params = { nb.param.number(\"size\", 5, { 0, 10 }) } }`"},
    // Drawing
    {"background", "in draw write `canvas:clear(\"#202020\")`"},
    {"fill noStroke fillStyle", "each shape takes its own style; write `canvas:circle(x, y, r, { fill = "
                                "\"red\" })`, which has no outline"},
    {"stroke noFill strokeStyle", "each shape takes its own style; write `canvas:circle(x, y, r, { stroke = "
                                  "\"red\" })`, which has no fill"},
    {"strokeWeight lineWidth", "each shape takes its own style; write `canvas:line(x1, y1, x2, y2, { stroke "
                               "= \"white\", width = 2 })`"},
    {"strokeCap strokeJoin", "each shape takes its own style; write `canvas:polyline(points, { cap = "
                             "\"round\", join = \"miter\" })`"},
    {"blendMode", "each shape takes its own style; write `canvas:circle(x, y, r, { blend = \"add\" })`"},
    {"circle", "in draw write `canvas:circle(x, y, d / 2)`, which takes the radius"},
    {"ellipse ellipseMode",
     "in draw write `canvas:ellipse(x, y, w / 2, h / 2)`, which takes the centre and the radii"},
    {"rect square rectMode fillRect", "in draw write `canvas:rect(x, y, w, h)`, from the top left corner"},
    {"line", "in draw write `canvas:line(x1, y1, x2, y2)`"},
    {"point", "in draw write `canvas:circle(x, y, 1)`, or for many `canvas:points({ x1, y1, x2, y2 })`"},
    {"triangle quad", "in draw write `canvas:polygon({ x1, y1, x2, y2, x3, y3 })`"},
    {"beginShape vertex curveVertex endShape",
     "gather the corners with `points[#points + 1] = { x, y }`, and write `canvas:polyline(points)` or "
     "`canvas:polygon(points)`"},
    {"arc", "in draw write `canvas:path({ { \"arc\", x, y, r, 0, math.pi } })`"},
    {"bezier", "in draw write `canvas:path({ { \"move\", x, y }, { \"cubic\", x1, y1, x2, y2, x3, y3 } })`"},
    {"text textSize textAlign",
     "in draw write `canvas:text(\"hello\", x, y, { size = 24, align = \"center\" })`"},
    {"push pop",
     "in draw write `canvas:push() canvas:translate(x, y) canvas:pop()`, and draw before the pop"},
    {"translate scale", "in draw write `canvas:$(x, y)`"},
    {"rotate", "in draw write `canvas:rotate(angle)`, in radians"},
    {"createGraphics createImage", "write `nb.image.new(200, 100)`"},
    {"loadPixels updatePixels pixels", "write `canvas:set(i, j, \"red\")` in a loop over "
                                       "`canvas:pixel_size()`, or, far faster, return a field"},
    {"color", "write `\"red\"`, `\"#f80\"`, or `nb.color.rgb(1, 0.5, 0)` with channels from 0 to 1"},
    {"colorMode", "write `nb.color.hsl(200, 0.8, 0.5)` or `nb.color.rgb(1, 0.5, 0)` for each colour"},
    {"lerpColor", "write `nb.color.mix(\"red\", \"blue\", t)`"},
    // Noise and chance
    {"noise", "make one with `local n = nb.noise.fbm { seed = 1 }`, and write `n(x, y)`, which lies about 0; "
              "`n(x, y) + 0.5` is more like p5.js's"},
    {"noiseSeed noiseDetail",
     "each noise takes its own options; write `nb.noise.fbm { seed = 1, octaves = 4, persistence = 0.5 }`"},
    {"random randomSeed", "make a generator with `local rng = nb.random(1)`, and write `rng:range(low, "
                          "high)`, or `rng()` for 0 to 1"},
    {"randomGaussian", "make a generator with `local rng = nb.random(1)`, and write `rng:normal(0, 1)`"},
    // Arithmetic
    {"map remap", "write `nb.remap(x, 0, 1, low, high)`"},
    {"lerp mix", "write `nb.lerp(a, b, t)`, or for colours `nb.color.mix(\"red\", \"blue\", t)`"},
    {"constrain clamp", "write `math.max(low, math.min(high, x))`, or for a field `f:clamp(low, high)`"},
    {"fract", "write `x % 1`"},
    {"mod", "write `x % y`"},
    {"pow sq", "write `x ^ 2`"},
    {"round", "write `math.floor(x + 0.5)`"},
    {"int parseInt trunc", "write `(math.modf(x))`, or to round down `math.floor(x)`"},
    {"float", "leave it out: `1 / 2` is 0.5 in Lua"},
    {"sign", "write `x > 0 and 1 or x < 0 and -1 or 0`"},
    {"step", "write `x < edge and 0 or 1`, or for a field `1 - f:below(edge)`"},
    {"smoothstep", "write `nb.noise.fade(\"smoothstep\", math.max(0, math.min(1, (x - low) / (high - "
                   "low))))`, or for a field `f:smoothstep(low, high)`"},
    {"dist distance", "write `math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2)`"},
    {"length mag", "write `(x * x + y * y) ^ 0.5` for a vector, or `#list` for a list"},
    {"dot", "write `x1 * x2 + y1 * y2`"},
    {"sin cos abs floor sqrt exp log", "write `math.$(x)`, or for a field `f:$()`"},
    {"min max", "write `math.$(a, b)`, or for a field `f:$(b)`"},
    {"tan asin acos atan ceil", "write `math.$(x)`"},
    {"atan2", "write `math.atan(y, x)`"},
    {"radians", "write `math.rad(angle)`"},
    {"degrees", "write `math.deg(angle)`"},
    {"PI", "write `math.pi`"},
    {"TWO_PI TAU", "write `2 * math.pi`"},
    {"HALF_PI", "write `math.pi / 2`"},
    // Shaders
    {"vec2 createVector", "Lua has no vectors; write `local x, y = 1, 2` or `{ x = 1, y = 2 }`"},
    {"vec3 vec4",
     "Lua has no vectors; write `local x, y, z = 1, 2, 3`, or for a colour `nb.color.rgb(1, 0.5, 0)`"},
    {"fragCoord gl_FragCoord", "write `local x, y = nb.field.x, nb.field.y`, and reckon with those"},
    {"fragColor gl_FragColor",
     "return a field, or write `f:sample({ size = 256 }):image { ramp = { \"navy\", \"gold\" } }`"},
    // The languages
    {"Math", "write it in lower case: `math.sin(x)`, `math.pi`"},
    {"console println", "write `print(x)`"},
    {"null undefined None NULL", "write `nil`"},
    {"True False", "write `true` and `false`"},
    {"this", "write `function ball:move() self.x = self.x + 1 end`"},
    {"new", "Lua has no new; write a table, `{ x = 0, y = 0 }`"},
    {"let var const", "to declare a variable write `local x = 1`"},
    {"len", "write `#list`"},
    {"str String", "write `tostring(x)`"},
    {"range", "write `for i = 0, n - 1 do print(i) end`"},
};

static const Phrase LIST_MEMBERS[] = {
    {"length", "write `#list`"},
    {"push append", "write `list[#list + 1] = item`"},
    {"pop", "write `table.remove(list)`"},
    {"forEach", "write `for i, item in ipairs(list) do print(item) end`"},
    {"join", "write `table.concat(list, \", \")`"},
};

static const Phrase FIELD_FUNCTIONS[] = {
    {"sin cos abs floor sqrt exp log fract", "write `f:$()`"},
    {"min max", "write `f:$(other)`"},
    {"tan", "write `f:sin() / f:cos()`"},
    {"atan", "write `f:atan2(1)`"},
    {"asin acos", "write `nb.field.from(function(x, y) return math.$(f(x, y)) end)`"},
    {"ceil", "write `-(-f):floor()`"},
    {"round", "write `(f + 0.5):floor()`"},
    {"modf", "write `f:fract()` for the fraction, and `f:floor()` for the rest"},
    {"mod fmod", "write `f % n`, which has the sign of n"},
    {"pow", "write `f ^ 2`"},
    {"deg", "write `f * (180 / math.pi)`"},
    {"rad", "write `f * (math.pi / 180)`"},
    {"step", "write `1 - f:below(edge)`"},
    {"lerp", "write `f:mix(other, t)`"},
    {"map", "write `f:remap(0, 1, low, high)`"},
    {"constrain", "write `f:clamp(low, high)`"},
    {"random randomseed ult", "write `f(x, y)` for its value at a point"},
};

static const Phrase GRID_FUNCTIONS[] = {
    {"sin cos abs floor sqrt exp log", "write `g:$()`"},
    {"min max", "write `g:$(other)`, or `g:stats().$` for one number"},
    {"tan asin acos atan ceil deg rad modf", "write `g:map(function(value) return (math.$(value)) end)`"},
    {"fmod", "write `g % n`, which has the sign of n"},
    {"random randomseed ult", "write `g:get(i, j)` for one of its values"},
};

static const char *find(const Phrase *phrases, int count, Token name) {
    for (int i = 0; i < count; i++)
        if (token_is(name, phrases[i].names)) return phrases[i].advice;
    return NULL;
}

const char *foreign_global(Token name) { return find(GLOBALS, COUNT_OF(GLOBALS), name); }
const char *foreign_list_member(Token name) { return find(LIST_MEMBERS, COUNT_OF(LIST_MEMBERS), name); }
const char *foreign_field_function(Token name) {
    return find(FIELD_FUNCTIONS, COUNT_OF(FIELD_FUNCTIONS), name);
}
const char *foreign_grid_function(Token name) { return find(GRID_FUNCTIONS, COUNT_OF(GRID_FUNCTIONS), name); }
