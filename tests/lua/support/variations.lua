-- The settings that a step's buttons give, and its controls at their ends.
return function(sketch, step)
  local list = {}
  for _, try in ipairs(step.try or {}) do
    list[#list + 1] = try.set
  end
  for _, name in ipairs(step.controls or {}) do
    local declared = sketch.param[name]
    local values = declared.choices or declared.min and { declared.min, declared.max }
    if declared.kind == "color" then values = { "#000000", "#ffffff" } end
    for _, value in ipairs(values or { declared.kind == "seed" and "island" or not declared.default }) do
      list[#list + 1] = { [name] = value }
    end
  end
  return list
end
