-- The formats of `noisebox mark`. Each is given all the marks, student by student.
local encoding = require "noisebox.core.encoding"
local tables = require "noisebox.core.tables"

---@class marking.Verdict
---@field result "pass"|"fail"|"error"|"timeout"|"missing"
---@field detail string
---@field line? integer Of the answer, for an error or a limit.

---@class marking.Mark: marking.Verdict
---@field student string
---@field exercise string

---@type table<string, fun(marks: marking.Mark[]): string>
local reports = {}

local JSON_VERSION = 1
local RESULTS = { "pass", "fail", "error", "timeout", "missing" }
local JUNIT_TAGS = { fail = "failure", missing = "failure", error = "error", timeout = "error" }
local one_line, xml = encoding.one_line, encoding.xml

---@param marks marking.Mark[]
---@return table<string, integer>
local function totals_of(marks)
  local totals = {}
  for _, result in ipairs(RESULTS) do
    totals[result] = #tables.filter(marks, function(mark)
      return mark.result == result
    end)
  end
  return totals
end

---@param marks marking.Mark[]
---@return marking.Mark[][]
local function by_student(marks)
  local groups = {}
  for i, mark in ipairs(marks) do
    if i == 1 or mark.student ~= marks[i - 1].student then groups[#groups + 1] = {} end
    table.insert(groups[#groups], mark)
  end
  return groups
end

function reports.text(marks)
  local lines, totals = {}, totals_of(marks)
  for _, group in ipairs(by_student(marks)) do
    lines[#lines + 1] = ("%s: %d of %d"):format(one_line(group[1].student), totals_of(group).pass, #group)
    for _, mark in ipairs(group) do
      local detail = mark.detail ~= "" and ": " .. one_line(mark.detail) or ""
      lines[#lines + 1] = ("  %-8s %s%s"):format(mark.result, mark.exercise, detail)
    end
  end
  local counts = tables.map(RESULTS, function(result)
    return totals[result] .. " " .. result
  end)
  return table.concat(lines, "\n") .. "\n" .. table.concat(counts, ", ") .. "\n"
end

function reports.csv(marks)
  local rows = tables.map(marks, function(mark)
    return { encoding.plain_text(mark.student), mark.exercise, mark.result, one_line(mark.detail) }
  end)
  return encoding.csv(rows, { "student", "exercise", "result", "detail" })
end

function reports.json(marks)
  return encoding.json { version = JSON_VERSION, totals = totals_of(marks), marks = marks }
end

---@param name string
---@param marks marking.Mark[]
---@return string
local function junit_counts(name, marks)
  local totals = totals_of(marks)
  local failures, errors = totals.fail + totals.missing, totals.error + totals.timeout
  return ('name="%s" tests="%d" failures="%d" errors="%d"'):format(xml(name), #marks, failures, errors)
end

function reports.junit(marks)
  local lines =
    { '<?xml version="1.0" encoding="UTF-8"?>', ("<testsuites %s>"):format(junit_counts("noisebox", marks)) }
  for _, group in ipairs(by_student(marks)) do
    lines[#lines + 1] = ("  <testsuite %s>"):format(junit_counts(group[1].student, group))
    for _, mark in ipairs(group) do
      local tag, detail = JUNIT_TAGS[mark.result], xml(mark.detail)
      local inside = tag
        and ('<%s type="%s" message="%s">%s</%s>'):format(tag, mark.result, detail, detail, tag)
      local case = '    <testcase name="%s" classname="%s">%s</testcase>'
      lines[#lines + 1] = case:format(xml(mark.exercise), xml(mark.student), inside or "")
    end
    lines[#lines + 1] = "  </testsuite>"
  end
  return table.concat(lines, "\n") .. "\n</testsuites>\n"
end

return reports
