-- Gives a function that makes a whole answer to an exercise from the body of the function that it returns.
return function(arguments, opening)
  local form = 'local nb = require "noisebox"\nlocal noise = nb.noise\n%s\nreturn function(%s)\n%s\nend'
  return function(body)
    return form:format(opening or "", arguments, body)
  end
end
