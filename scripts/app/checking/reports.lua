-- The formats of `noisebox check`. Each writes one check at a time, and then closes the report.
local Figures = require "noisebox.check.figures"
local encoding = require "noisebox.core.encoding"
local tables = require "noisebox.core.tables"

---@class checking.Outcome: check.Result
---@field file string
---@field name string
---@field line? integer
---@field seconds number
---@field status "passed"|"failed"|"error"|"not run"|"skipped" Only a whole file is skipped.

---@class checking.Totals
---@field passed integer
---@field failed integer Errors included.
---@field errors integer
---@field not_run integer
---@field skipped integer
---@field seconds number
---@field last_file? string

---@class checking.Format
---@field entry fun(outcome: checking.Outcome, before: checking.Totals): string
---@field close fun(totals: checking.Totals, checks: string[], skipped: string[]): string
---@field is_held? boolean The entries wait for `close`, since the totals come first.

local JSON_VERSION = 1
local VERDICTS = { passed = "ok", failed = "FAIL", error = "ERROR", ["not run"] = "-", skipped = "skip" }
local JUNIT_TAGS = { failed = "failure", error = "error", ["not run"] = "skipped", skipped = "skipped" }
local one_line, xml = encoding.one_line, encoding.xml

---@param figure check.Figure
---@return string
local function figure_text(figure)
  return ("%s: %s%s"):format(figure.label, figure.text, figure.bound and " (" .. figure.bound .. ")" or "")
end

---For people: a figure that is only rounding says so.
---@param figure check.Figure
---@return string
local function explained(figure)
  return figure_text(figure) .. (figure.zero_to and ", that is 0 " .. Figures.rounding(figure.zero_to) or "")
end

---The figures and then the failure, each line with a prefix.
---@param outcome checking.Outcome
---@param prefix string
---@param write? fun(figure: check.Figure): string
---@return string
local function details(outcome, prefix, write)
  local lines = tables.map(outcome.figures, write or figure_text)
  for line in (outcome.message or ""):gmatch "[^\n]+" do
    lines[#lines + 1] = line
  end
  return table.concat(tables.map(lines, function(line)
    return prefix .. one_line(line) .. "\n"
  end))
end

---@param totals checking.Totals
---@return integer
local function count_of(totals)
  return totals.passed + totals.failed + totals.not_run + totals.skipped
end

---@type table<string, checking.Format>
local reports = {}

reports.text = {
  entry = function(outcome, before)
    local heading = outcome.file ~= before.last_file and one_line(outcome.file) .. "\n" or ""
    return ("%s  %-5s %s\n%s"):format(
      heading,
      VERDICTS[outcome.status],
      one_line(outcome.name),
      details(outcome, (" "):rep(10), explained)
    )
  end,
  close = function(totals)
    return (totals.skipped > 0 and ("%d skipped\n"):format(totals.skipped) or "")
      .. (totals.not_run > 0 and ("%d not run\n"):format(totals.not_run) or "")
      .. ("%d passed, %d failed\n"):format(totals.passed, totals.failed)
  end,
}

reports.tap = {
  entry = function(outcome, before)
    local number = count_of(before) + 1
    -- After a bare #, "TODO" or "SKIP" would turn a failure into a pass.
    local name = one_line(outcome.file .. ": " .. outcome.name):gsub("[#\\]", "\\%0")
    local line = outcome.status == "skipped" and ("ok %d - %s # SKIP\n"):format(number, name)
      or ("%s %d - %s\n"):format(outcome.ok and "ok" or "not ok", number, name)
    return (number == 1 and "TAP version 13\n" or "") .. line .. details(outcome, "# ")
  end,
  close = function(totals)
    return ("1..%d\n"):format(count_of(totals))
  end,
}

reports.junit = {
  is_held = true,
  entry = function(outcome)
    local file, line = xml(outcome.file), outcome.line and (' line="%d"'):format(outcome.line) or ""
    local opening = '    <testcase name="%s" classname="%s" file="%s"%s time="%.3f">'
    local lines = { opening:format(xml(outcome.name), file, file, line, outcome.seconds) }
    if not outcome.ok then
      local tag, message = JUNIT_TAGS[outcome.status], xml(outcome.message)
      lines[#lines + 1] = ('      <%s message="%s">%s</%s>'):format(tag, message, message, tag)
    end
    if outcome.figures[1] then
      local figures = table.concat(tables.map(outcome.figures, figure_text), "\n")
      lines[#lines + 1] = "      <system-out>" .. xml(figures) .. "</system-out>"
    end
    return table.concat(lines, "\n") .. "\n    </testcase>\n"
  end,
  close = function(totals, checks, skipped)
    local counts = ('name="noisebox" tests="%d" failures="%d" errors="%d" skipped="%d" time="%.3f"'):format(
      count_of(totals),
      totals.failed - totals.errors,
      totals.errors,
      totals.not_run + totals.skipped,
      totals.seconds
    )
    local opening = ('<?xml version="1.0" encoding="UTF-8"?>\n<testsuites %s>\n  <testsuite %s>\n'):format(
      counts,
      counts
    )
    return opening .. table.concat(checks) .. table.concat(skipped) .. "  </testsuite>\n</testsuites>\n"
  end,
}

---@param figure check.Figure
---@return table
local function json_figure(figure)
  local value, kind = figure.value, type(figure.value)
  if kind ~= "number" and kind ~= "boolean" then value = figure.text end
  return { label = figure.label, value = value, text = figure.text, bound = figure.bound, ok = figure.ok }
end

reports.json = {
  is_held = true,
  entry = function(outcome)
    local text = encoding.json {
      name = outcome.name,
      file = outcome.file,
      line = outcome.line,
      ok = outcome.ok,
      status = outcome.status,
      message = outcome.message,
      expected = outcome.expected,
      actual = outcome.actual,
      seconds = math.floor(outcome.seconds * 1000 + 0.5) / 1000,
      figures = tables.map(outcome.figures, json_figure),
    }
    return (("\n" .. text:sub(1, -2)):gsub("\n", "\n    "))
  end,
  close = function(totals, checks, skipped)
    local opening = '{\n  "version": %d,\n  "passed": %d,\n  "failed": %d,\n  "not_run": %d,\n'
    return opening:format(JSON_VERSION, totals.passed, totals.failed, totals.not_run)
      .. ('  "checks": [%s\n  ],\n'):format(table.concat(checks, ","))
      .. ('  "skipped": [%s\n  ]\n}\n'):format(table.concat(skipped, ","))
  end,
}

return reports
