-- C99 and C++: a header in which everything is static, and has the field's name in its own.
local common = require "noisebox.code.languages.common"
local tables = require "noisebox.core.tables"
local text = require "noisebox.code.writing.text"

---@type code.Language
local c = { indent = "    ", comment = "//", vectorizes = true } ---@diagnostic disable-line: missing-fields

-- The keywords of both languages, and what their libraries' commonest headers declare.
c.reserved = text.set [[
  alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class co_await
  co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype default delete do
  double dynamic_cast else enum explicit export extern false float for friend goto if inline int long main mutable
  namespace new noexcept not not_eq nullptr operator or or_eq private protected public register reinterpret_cast
  requires restrict return short signed sizeof static static_assert static_cast std struct switch template this
  thread_local throw true try typedef typeid typename typeof union unsigned using virtual void volatile wchar_t while
  xor xor_eq settings linux unix near far min max errno assert NULL NAN INFINITY HUGE_VAL
  EOF M_E M_PI M_PI_2 M_PI_4 M_SQRT2
  int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t size_t ptrdiff_t float_t double_t
  abs acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh drem erf erfc exp exp10 exp2 expm1 fabs fdim
  finite floor fma fmax fmin fmod fpclassify frexp gamma hypot ilogb isfinite isinf isnan isnormal j0 j1 jn ldexp lerp
  lgamma llrint llround log log10 log1p log2 logb lrint lround modf nan nearbyint nextafter pow remainder remquo rint
  round scalb scalbn signbit signgam significand sin sincos sinh sqrt tan tanh tgamma trunc y0 y1 yn
  abort clock div exit free getc index link malloc open printf puts rand random read remove rename select signal sleep
  srand stderr stdin stdout system time write
]]
for _, name in ipairs(tables.names(c.reserved)) do
  c.reserved[name .. "f"], c.reserved[name .. "l"] = true, true -- as in sinf and sinl
end

c.types =
  { real = "double", single = "float", uint = "uint32_t", int = "int", bool = "int", byte = "uint8_t" }
c.types.long, c.types.samples = "double", "const float *"

---@param name string
---@param field string
---@return string
local function prefixed(name, field)
  local private = common.private_name(name, field)
  return name:find "^%u" and private:upper() or private
end

c.names = {
  field = common.same,
  entry = common.entry_name,
  helper = prefixed,
  table = prefixed,
  variable = common.same,
}
c.literal = common.literals { nan = "(double)NAN", infinity = "HUGE_VAL", uint = "u", single = "f" }

c.spellings = tables.merged(
  common.SPELLINGS,
  common.calls("%s", "abs:fabs floor sqrt nearest:rint sin cos exp log pow atan2 tanh remainder:fmod"),
  common.calls("%s", "is_nan:isnan is_finite:isfinite"),
  {
    whole = "@floor($1)",
    fused = "@fused($1, $2, $3)",
    likely = "@LIKELY($1)",
    long_to_real = "$1",
    long_to_uint = common.prefix "(uint32_t)(int64_t)",
    bool_to_int = "$1",
    bool_to_uint = common.prefix "(uint32_t)",
    int_to_real = common.prefix "(double)",
    int_to_uint = common.prefix "(uint32_t)",
    uint_to_int = common.prefix "(int)",
    unless = common.prefix "!",
    uint_to_real = common.prefix "(double)(int)",
    real_to_int = common.prefix "(int)",
    real_to_uint = common.prefix "(uint32_t)",
    ["read single"] = { "(double)$array[$1]", level = common.UNARY },
  }
)

c.statements = tables.merged(common.STATEMENTS, {
  member = "settings->$1",
  set_byte = "$1 = (uint8_t)$2;",
  vector = "@VECTOR_LOOP",
  list_parameter = "const double *$1",
  array_parameter = "$2 *$1",
  leave = "return;",
})

c.support = {
  VECTOR_LOOP = [[
// Keeps a short loop from being unrolled before the compiler has tried to vectorize it.
#if defined(__clang__)
#define @VECTOR_LOOP _Pragma("clang loop unroll(disable)")
#elif defined(__GNUC__) && __GNUC__ >= 8
#define @VECTOR_LOOP _Pragma("GCC unroll 1")
#else
#define @VECTOR_LOOP
#endif
]],
  LIKELY = [[
#ifdef __GNUC__
#define @LIKELY(condition) __builtin_expect(condition, 1)
#else
#define @LIKELY(condition) (condition)
#endif
]],
  fused = [[
// Used only where nothing magnifies the last bit. Define NOISEBOX_NO_FMA for the same bits on every processor.
static inline double @fused(double a, double b, double c) {
#if (defined(__FMA__) || defined(__aarch64__)) && !defined(NOISEBOX_NO_FMA)
    return fma(a, b, c);
#else
    return a * b + c;
#endif
}
]],
  floor = [[
static inline double @floor(double x) {
#if defined(__SSE4_1__) || defined(__aarch64__)
    return floor(x);
#else
    // Here floor() would be a call.
    int64_t whole = (int64_t)x;
    return (double)(whole - (x < (double)whole));
#endif
}
]],
}

c.declare = common.declare_typed

-- One out goes through a pointer, and several into an array.
function c.open(w, fn, parameters)
  -- With its size in sight, a compiler can warn of an array that is too short.
  for i, input in ipairs(fn.role == "setup" and fn.inputs or {}) do
    if input.count then parameters[i] = ("const float %s[%d]"):format(w.names[input], input.count) end
  end
  if w:takes_settings(fn) then
    table.insert(
      parameters,
      1,
      ("%s%s_settings *settings"):format(fn.changes_settings and "" or "const ", w.field)
    )
  end
  if fn.outs then
    local name = w:introduce { name = fn.outs[2] and fn.outs_name or fn.outs[1] }
    w.names[fn.outs] = name
    parameters[#parameters + 1] = c.types[fn.out_type]
      .. (fn.outs[2] and (" %s[%d]"):format(name, #fn.outs) or " *" .. name)
  end
  local list = parameters[1] and table.concat(parameters, ", "):gsub("%* ", "*") or "void"
  w:line(("static inline %s %s(%s) {"):format(c.types[fn.result] or "void", w.names[fn], list))
  if w:takes_settings(fn) and not fn.uses_settings then w:line(c.indent .. "(void)settings;") end
  for _, input in ipairs(fn.role and fn.inputs or {}) do
    if not input.is_used then w:line(("%s(void)%s;"):format(c.indent, w.names[input])) end
  end
end

function c.give(w, fn, result, outs)
  for i, out in ipairs(outs) do
    w:line(w:statement("set", { (outs[2] and "%s[%d]" or "*%s"):format(w.names[fn.outs], i - 1), out }))
  end
  if result then w:line(("return %s;"):format(result)) end
end

function c.receive(w, call)
  local outs = call.outs
  if outs[1] then
    local name = w:introduce(outs[2] and { name = call.together } or outs[1])
    w:line(("%s %s%s;"):format(c.types[outs[1].type], name, outs[2] and ("[%d]"):format(#outs) or ""))
    for i, out in ipairs(outs[2] and outs or {}) do
      w.names[out] = ("%s[%d]"):format(name, i - 1)
    end
    table.insert(call.arguments, outs[2] and name or "&" .. name)
  end
  local start = call.result and ("%s %s = "):format(c.types[call.result.type], w:introduce(call.result)) or ""
  w:line(("%s%s(%s);"):format(start, call.name, table.concat(call.arguments, ", ")))
end

function c.table(w, array)
  w:line(("static const %s %s[%d] = {"):format(c.types[array.type], w.names[array], #array.values))
  w:values(array)
  w:line "};"
end

function c.usage(w, file)
  local lines, outs = {}, file.value.outs
  if file.settings then
    lines[1] = ("    %s_settings settings;"):format(w.field)
    lines[2] = ("    %s;  // once"):format(common.example(w, file.settings.setup, "&settings"))
  end
  lines[#lines + 1] = outs
      and ("    %s;  // into double color[%d]"):format(
        common.example(w, file.value, "&settings", "color"),
        #outs
      )
    or ("    double value = %s;"):format(common.example(w, file.value, "&settings"))
  if file.gradient then
    local call = common.example(w, file.gradient, "&settings", "gradient")
    lines[#lines + 1] = ("    value = %s;  // the slopes go into double gradient[%d]"):format(
      call,
      #file.gradient.outs
    )
  end
  lines[#lines + 1] = ("    %s;  // %s doubles"):format(
    common.example(w, file.fill, "&settings"),
    common.fill_size(file)
  )
  return tables.append(lines, {
    "",
    "Include it in C99 or C++, and link with -lm. Any thread may call it, and nothing is allocated. It gives "
      .. "noisebox's own values, unless it is built with -ffast-math or the like.",
  })
end

---@param w code.Writer
---@param settings code.Settings
local function write_settings(w, settings)
  w:comment(("Made by %s, and only read afterwards."):format(w.names[settings.setup]))
  w:line "typedef struct {"
  for _, member in ipairs(settings.members) do
    local kind = member.place == "caller" and c.types.samples or c.types[member.type] .. " "
    w:line(
      ("%s%s%s%s;"):format(c.indent, kind, member.name, member.count and ("[%d]"):format(member.count) or "")
    )
  end
  w:verbatim "} $field_settings;\n"
end

local OPENING = [[
// A fused multiply-add rounds differently, which would move the field far from the origin.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__) && defined(__FP_FAST_FMA)
#pragma GCC push_options
#pragma GCC optimize("fp-contract=off")
#endif
]]

local CLOSING = [[
#if defined(__clang__)
#pragma STDC FP_CONTRACT DEFAULT
#elif defined(__GNUC__) && defined(__FP_FAST_FMA)
#pragma GCC pop_options
#endif
]]

function c.file(w, file)
  local upper = w.field:upper()
  w.globals[w.field .. "_settings"] = 1
  for name in pairs(c.support) do
    w.globals[prefixed(name, w.field)] = 1
  end
  local constants, functions = w:parts(file)
  local compares = w.used["real equal"] or w.used["real unequal"]
  w:verbatim(
    ("#ifndef NOISEBOX_%s_H\n#define NOISEBOX_%s_H\n\n#include <math.h>\n#include <stdint.h>\n"):format(
      upper,
      upper
    )
  )
  local function define(name, value, kind)
    w:line(("#define %s_%s %s"):format(upper, name:upper(), c.literal(value, kind):gsub("^%-.*", "(%0)")))
  end
  if file.program.range then
    w:comment "No value lies outside these."
    define("low", file.program.range[1], "real")
    define("high", file.program.range[2], "real")
    w:line ""
  end
  for _, input in ipairs(file.settings and file.settings.inputs or {}) do
    if input.default then define("default_" .. input.identifier, input.default, input.type) end
  end
  if w.lines[#w.lines] ~= "" then w:line "" end
  if file.settings then write_settings(w, file.settings) end
  w:append(constants)
  w:verbatim(OPENING)
  if compares then
    w:verbatim '#ifdef __GNUC__\n#pragma GCC diagnostic push\n#pragma GCC diagnostic ignored "-Wfloat-equal"\n#endif\n'
  end
  w:support()
  w:append(functions)
  if compares then w:verbatim "#ifdef __GNUC__\n#pragma GCC diagnostic pop\n#endif" end
  w:verbatim(CLOSING .. "\n#endif")
end

return c
