-- What a verdict holds, the limits on an answer, and the verdicts for going past them.

---@class exercise.Verdict
---@field result "pass"|"fail"|"error"|"timeout"
---@field detail string Plain text, but for code between backticks. Empty for a pass.
---@field line? integer Of the answer.
---@field printed? string[]
---@field cause? string For the lesson's author alone, since it may quote the solution.

---@class exercise.Limits
---@field seconds number For all that the chunk does; infinite for no limit.
---@field mebibytes number

local verdicts =
  { LARGEST_ANSWER = 256 << 10, TOO_LARGE = "is larger than 256 KiB, which is too large for an answer" }

---@type exercise.Limits
verdicts.LIMITS = { seconds = 5, mebibytes = 512 }

---For a solution, which the lesson's own time limit covers.
---@type exercise.Limits
verdicts.UNTIMED = { seconds = math.huge, mebibytes = verdicts.LIMITS.mebibytes }

---The verdict on an answer that hit a limit.
---@param reason string "timeout" or "memory".
---@param limits exercise.Limits
---@param where? string Such as " on line 3".
---@return exercise.Verdict
function verdicts.stopped(reason, limits, where)
  if reason == "memory" then
    local detail = "Your code ran out of memory%s. Does a table or a string keep growing?"
    return { result = "error", detail = detail:format(where or "") }
  end
  local detail = "Your code was still running after %g s%s. Does a loop never end?"
  return { result = "timeout", detail = detail:format(limits.seconds, where or "") }
end

return verdicts
