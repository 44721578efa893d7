-- A noise's persistence, lacunarity or jitter: a number, or an expression if it is given at run time.

---@param noise code.Noise
---@param option string
---@return code.Value
return function(noise, option)
  local formula = noise.formulas and noise.formulas[option]
  return formula and formula() or noise[option]
end
