-- The plain HTML pages of a site: one for each lesson, with its text and pictures, and an index. They need no script,
-- so search engines and screen readers can read them. An exercise's solution is on none.
local html = require "app.publishing.html"
local link = require "app.sharing.link"
local native = require "noisebox.native"
local paths = require "noisebox.core.paths"
local tables = require "noisebox.core.tables"

---@class publishing.Section
---@field title? string
---@field [integer] publishing.Entry

---@class publishing.Course
---@field title string
---@field about string
---@field language string
---@field sections publishing.Section[]

---@class publishing.Page: publishing.Entry
---@field file string Its name, without ".html".
---@field before? publishing.Page
---@field after? publishing.Page

local FOLDER, SITE = "lessons/", "../index.html"

local PAGE = [[
<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src 'self' data:; style-src 'self'">
<meta name="description" content="{description}">
<title>{title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="style.css">
</head>
<body>
<header><nav aria-label="Site">
<a class="name" href="{site}" lang="en">noisebox</a> <a href="index.html">{course}</a>
</nav></header>
<main>
{body}
</main>
</body>
</html>
]]
local HEADING = [[
<h1>{title}</h1>
<p class="lead">{about}</p>
<p><a class="button" href="{live}" lang="en">{invitation}</a></p>]]
local STEP = [[
<section class="step" id="step-{number}" aria-labelledby="title-{number}">
<h2 id="title-{number}"><span class="count" lang="en">Step {number} </span>{title}</h2>
<div class="words">
{words}
</div>
{figure}
</section>]]
local FIGURE = [[
<figure><a href="{live}">{image}</a>
<figcaption><a href="{live}" lang="en">{invitation}</a></figcaption></figure>]]
local IMAGE = [[<img src="{file}" width="{width}" height="{height}" loading="lazy" alt="{description}">]]
local FOLDED = '<details><summary lang="en">{label}</summary>\n{inside}\n</details>'
local CARD = '<li><a href="{file}.html">{image}<{heading}>{title}</{heading}></a>\n<p>{about}</p></li>'

---@param page publishing.Page
---@return table<publishing.Picture, string> names In the pages' folder.
local function picture_names(page)
  local start = "pictures/" .. page.file
  local names = { [page.card] = start .. "-0.png" }
  for number, picture in ipairs(page.pictures) do
    names[picture] = ("%s-%d.png"):format(start, number)
    if picture.answered then names[picture.answered] = ("%s-%da.png"):format(start, number) end
  end
  return names
end

---@param page publishing.Page
---@param picture publishing.Picture
---@param title? string
---@return string
local function image_of(page, picture, title)
  local description = (title and title:gsub("[^.?!]$", "%0.") .. " " or "") .. picture.description
  local file, width, height =
    picture_names(page)[picture]:gsub("[^/]+$", link.escape), table.unpack(picture.size)
  return html.fill(
    IMAGE,
    { file = file, width = width, height = height, description = html.text(description) }
  )
end

---@param page publishing.Page
---@param step? integer
---@return string
local function live_address(page, step)
  return html.text(assert(link.make(SITE, { open = page.name, step = step })))
end

---@param page publishing.Page
---@param title string
---@param step? integer
---@param invitation string
---@return string
local function figure_of(page, title, step, invitation)
  local picture = page.pictures[step or 1]
  -- style.css shows the second in place of the first while the answer is unfolded.
  local image = image_of(page, picture, title)
    .. (picture.answered and image_of(page, picture.answered, title) or "")
  return html.fill(FIGURE, { live = live_address(page, step), image = image, invitation = invitation })
end

---@param label string
---@param source nb.Markup
---@return string
local function folded(label, source)
  return html.fill(FOLDED, { label = label, inside = html.blocks(source) })
end

---@param step nb.Step
---@return string
local function words_of(step)
  local parts, equation = { step.text and html.blocks(step.text) }, step.equation
  local listed = type(equation) == "table" and equation or { equation }
  local lines = tables.map(listed, function(line)
    return "<p>" .. html.inline(tostring(line), true) .. "</p>"
  end)
  parts[#parts + 1] = lines[1] and '<div class="equation">' .. table.concat(lines) .. "</div>"
  parts[#parts + 1] = step.code and html.lua(step.code)
  parts[#parts + 1] = step.ask and '<div class="ask">' .. html.blocks(step.ask) .. "</div>"
  parts[#parts + 1] = step.answer and folded("Show the answer", step.answer)
  if step.exercise then
    parts[#parts + 1] = '<h3 lang="en">The code to start from</h3>\n' .. html.lua(step.exercise.starter)
    for number, hint in ipairs(step.exercise.hints) do
      parts[#parts + 1] = folded("Hint " .. number, hint)
    end
  end
  return table.concat(parts, "\n")
end

---@param page publishing.Page
---@return string
local function neighbours_of(page)
  local links = {}
  for _, way in ipairs { { "before", "prev", "Previous" }, { "after", "next", "Next" } } do
    local other = page[way[1]]
    links[#links + 1] = other
      and ('<a rel="%s" href="%s.html"><span class="count" lang="en">%s </span>%s</a>'):format(
        way[2],
        link.escape(other.file),
        way[3],
        html.text(other.sketch.title)
      )
  end
  return links[1] and '<nav class="neighbours" aria-label="Lessons">' .. table.concat(links, "\n") .. "</nav>"
    or ""
end

---@param page publishing.Page
---@return string
local function lesson_body(page)
  local sketch = page.sketch
  local heading =
    { title = html.text(sketch.title), about = html.inline(page.about or ""), live = live_address(page) }
  heading.invitation = sketch.steps and "Open the live lesson" or "Open the live sketch"
  local parts = {
    html.fill(HEADING, heading),
    not sketch.steps and figure_of(page, sketch.title, nil, "Open it live") or nil,
  }
  for number, step in ipairs(sketch.steps or {}) do
    local invitation = (step.exercise and "Do the exercise of step %d" or "Open step %d live"):format(number)
    parts[#parts + 1] = html.fill(STEP, {
      number = number,
      title = html.inline(step.title),
      words = words_of(step),
      figure = figure_of(page, html.plain(step.title), number, invitation),
    })
  end
  parts[#parts + 1] = neighbours_of(page)
  return table.concat(parts, "\n")
end

---@param course publishing.Course
---@param page_of table<publishing.Entry, publishing.Page>
---@return string
local function index_body(course, page_of)
  local heading = { title = html.text(course.title), about = html.text(course.about), live = SITE }
  local parts = { html.fill(HEADING, tables.merged(heading, { invitation = "Open noisebox" })) }
  for _, section in ipairs(course.sections) do
    parts[#parts + 1] = section.title and "<h2>" .. html.text(section.title) .. "</h2>"
    local cards = tables.map(section, function(entry)
      local page = page_of[entry]
      return html.fill(CARD, {
        file = link.escape(page.file),
        image = image_of(page, page.card),
        heading = section.title and "h3" or "h2",
        title = html.text(page.sketch.title),
        about = html.inline(page.about or ""),
      })
    end)
    parts[#parts + 1] = '<ol class="cards">\n' .. table.concat(cards, "\n") .. "\n</ol>"
  end
  return table.concat(parts, "\n")
end

---@param course publishing.Course
---@return publishing.Page[]
---@return table<publishing.Entry, publishing.Page>
local function pages_of(course)
  local pages, page_of, names = {}, {}, { "index" }
  for _, section in ipairs(course.sections) do
    for _, entry in ipairs(section) do
      local page = tables.merged(entry, { before = pages[#pages] })
      if page.before then page.before.after = page end
      pages[#pages + 1], page_of[entry] = page, page
      names[#names + 1] = paths.stem(link.sketch_name(entry.name .. ".lua"))
    end
  end
  for index, name in ipairs(table.move(paths.distinct(names), 2, #names, 1, {})) do
    pages[index].file = name
  end
  return pages, page_of
end

---@param course publishing.Course
---@return table<string, string> files By their names in the site.
return function(course)
  local pages, page_of = pages_of(course)
  local function whole(title, description, body)
    local parts = { title = html.text(title), description = html.text(description), body = body, site = SITE }
    parts.language, parts.course = html.text(course.language), html.text(course.title)
    return html.fill(PAGE, parts)
  end
  local files = {
    [FOLDER .. "index.html"] = whole(course.title, course.about, index_body(course, page_of)),
    [FOLDER .. "style.css"] = native.read(native.support.scripts .. "/app/publishing/style.css"),
  }
  for _, page in ipairs(pages) do
    local title = page.sketch.title == course.title and course.title
      or page.sketch.title .. " · " .. course.title
    local description = page.about and html.plain(page.about) or page.sketch.title
    files[FOLDER .. page.file .. ".html"] = whole(title, description, lesson_body(page))
    for picture, name in pairs(picture_names(page)) do
      files[FOLDER .. name] = picture.png
    end
  end
  return files
end
