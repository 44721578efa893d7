-- Exports every batch in every shader language. Each language gets a folder, whose jobs.txt has a line for each shader:
-- its name, its rows, and then "NAME=NUMBER" for each uniform and "NAME=FILE,WIDTH,HEIGHT[,DEPTH]" for each texture.
local nb = require "noisebox"
local probes = require "probes"
local trials = require "trials"

local function write_places(batch)
  local floats = {}
  for _, case in ipairs(batch) do
    local places = trials.places(case)
    for row = 0, 11 do
      for _, place in ipairs(places) do
        local origin = place.origin[row % 4 + 1]
        floats[#floats + 1] = string.pack(
          "<f",
          row < 4 and place.offset[row + 1] or row < 8 and origin // 65536 or origin % 65536
        )
      end
    end
  end
  nb.write(("places/%s.r32"):format(batch.name), table.concat(floats))
  return ("places=places/%s.r32,%d,%d"):format(batch.name, trials.POINTS, 12 * #batch)
end

-- Does what the header says: sets each number, and loads each texture from the file that was saved beside it.
local function export(case, language, extension, job)
  if case.page then return { source = case.page } end
  local stem, name = ("%s/files/%s"):format(language, case.name), case.given_name or case.name
  local source = case.field:code { language = language, name = name, title = case.title }
  local header = source:match "^(.-)\n\n":gsub("\n// ", " ")
  for uniform in header:gmatch "([%w_.]+) is a number" do
    local given = case.inputs[(uniform:match "%.(.*)" or uniform:sub(#name + 2)):match "%a+"]
    job[#job + 1] = ("%s=%s"):format(uniform, given)
  end
  for texture, size in header:gmatch "([%w_]+) is a texture.- holds the ([%dx ]+) samples" do
    case.field:save(stem .. "." .. extension)
    job[#job + 1] = ("%s=%s-%s.r32,%s"):format(texture, stem, texture:sub(#name + 2), size:gsub(" x ", ","))
  end
  return { source = source, name = source:match "= ([%w_]+)%(p%)" }
end

local jobs = {}
for _, batch in ipairs(trials) do
  local places = write_places(batch)
  for language, dialect in pairs(batch[1].page and { glsl = probes.DIALECTS.glsl } or probes.DIALECTS) do
    local job, files = { batch.name, trials.SLOTS * #batch, places }, {}
    for i, case in ipairs(batch) do
      files[i] = export(case, language, dialect.extension, job)
    end
    nb.write(("%s/%s.txt"):format(language, batch.name), probes.text(dialect, batch, files))
    jobs[language] = (jobs[language] or "") .. table.concat(job, " ") .. "\n"
  end
end
for language, lines in pairs(jobs) do
  nb.write(language .. "/jobs.txt", lines)
end
