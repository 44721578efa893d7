-- Stands in for a module's function until it is first called, so that start-up compiles only what it uses.

---@param module string
---@param name string
---@return function
return function(module, name)
  return function(...)
    return require(module)[name](...)
  end
end
