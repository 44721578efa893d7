-- The Share box, with the link that has just been copied, and the box for a link that cannot be opened.

local dialog = require "app.workbench.dialogs.box"
local encoding = require "noisebox.core.encoding"
local host = require "app.host"
local link = require "app.sharing.link"
local markup = require "noisebox.text.markup"
local opening = require "app.workbench.sharing.opening"
local parcel = require "app.workbench.sharing.parcel"
local rich = require "noisebox.text.rich"
local site_address = require "app.workbench.sharing.site_address"
local tables = require "noisebox.core.tables"
local theme = require "noisebox.text.theme"
local words = require "noisebox.core.words"

---@class app.Sharing
---@field contents sharing.Contents
---@field warnings string[]
---@field site string Empty if none is known.
---@field link? string
---@field problem? string Why there is no link.
---@field copied? string What is on the clipboard, in words.

local share = {}

local SAFE_LENGTH = 2000 -- characters
local IFRAME =
  '<iframe src="%s" title="%s" width="800" height="500" loading="lazy" style="border: 0; max-width: 100%%"></iframe>'

---@param session app.Session
---@param box app.Sharing
local function copy_link(session, box)
  box.link, box.problem = link.make(box.site ~= "" and box.site or link.NO_SITE, box.contents)
  box.copied = box.link and "The link is copied."
  if not box.link then return end
  session.ui.clipboard(box.link)
  host.write(("Copied a link of %d characters.\n"):format(#box.link))
end

---@param session app.Session
---@param box app.Sharing
local function copy_iframe(session, box)
  local address = assert(link.make(box.site, tables.merged(box.contents, { edit = false }), true))
  local title = encoding.one_line(session.sketch and session.sketch.title or session.target.name)
  session.ui.clipboard(IFRAME:format(encoding.xml(address), encoding.xml(title)))
  box.copied = "The HTML is copied. Paste it into your page."
  host.write "Copied the HTML of an iframe.\n"
end

---Makes the link, copies it, and opens the box.
---@param session app.Session
function share.open(session)
  local contents, warnings = parcel(session)
  session.sharing = { contents = contents, warnings = warnings, site = session.site or site_address.read() }
  copy_link(session, session.sharing)
  session:show_dialog "share"
end

---@param ui nb.Ui
---@param text string
---@param color nb.Color
local function say(ui, text, color)
  ui:text(markup.escape(text), { size = theme.size, color = color })
end

---@param contents sharing.Contents
---@return string
local function summary(contents)
  local count, parts = #tables.names(contents.values or {}), {}
  parts[1] = contents.files
      and "the code of " .. words.some(
        tables.map(contents.files, function(file)
          return file.name
        end),
        4
      )
    or "the sketch's name"
  parts[#parts + 1] = contents.step and "step " .. contents.step
  parts[#parts + 1] = count > 0 and ("%d changed setting%s"):format(count, count > 1 and "s" or "") or nil
  local last = parts[2] and table.remove(parts)
  return ("It holds %s%s. Nothing is uploaded."):format(
    table.concat(parts, ", "),
    last and " and " .. last or ""
  )
end

---@param ui nb.Ui
---@param session app.Session
---@param box app.Sharing
local function ask_for_site(ui, session, box)
  ui:space(6)
  ui:rule()
  local advice = box.site == ""
      and "Only the desktop's noisebox opens this link. For one that a browser opens, give a noisebox site's address:"
    or "The site that your links lead to:"
  say(ui, advice, box.site == "" and theme.bright or theme.muted)
  local site, accepted =
    ui:entry("site", box.site, { hint = "https://example.org/noise/", parse = site_address.parse })
  if not accepted or site == box.site then return end
  box.site = site
  copy_link(session, box)
  session.feedback:say_if_fails(site_address.write, site)
end

---@param ui nb.Ui
---@param session app.Session
---@param box app.Sharing
local function describe_link(ui, session, box)
  local text = assert(box.link)
  ui:text(assert(box.copied), { font = "bold", color = theme.good })
  say(ui, summary(box.contents), theme.text)
  ui:space(2)
  local x, y, width = ui:place(theme.row + 6)
  ui.canvas:rect(x, y, width, theme.row + 6, { fill = theme.backdrop, radius = theme.radius })
  local style = { size = theme.small, font = "mono", fill = theme.code, anchor = "middle" }
  ui.canvas:text(
    rich.fit(encoding.valid_text(text:sub(1, 200)), width - 20, theme.small, "mono"),
    x + 10,
    y + theme.row / 2 + 3,
    style
  )
  ui:space(2)
  for _, warning in ipairs(box.warnings) do
    say(ui, warning, theme.warning)
  end
  if #text > SAFE_LENGTH then
    local warning =
      "It is %d characters long. A browser takes that, but many chat and mail programs cut a link at about %d."
    say(ui, warning:format(#text, SAFE_LENGTH), theme.warning)
  end
  ui:space(4)
  if ui:button("Copy the link", { selected = true }) then copy_link(session, box) end
  local embedding = { disabled = box.site == "", help = "An iframe, with the picture and its controls" }
  if ui:button("Copy HTML to embed it", embedding) then copy_iframe(session, box) end
end

---@param ui nb.Ui
---@param session app.Session
function share.describe(ui, session)
  local box = assert(session.sharing)
  local function body()
    if box.link then
      describe_link(ui, session, box)
    else
      say(
        ui,
        ("This sketch does not fit in a link. %s A published site can carry it."):format(box.problem),
        theme.bad
      )
    end
    if not session.site then ask_for_site(ui, session, box) end
  end
  local function paste()
    opening.paste(session)
  end
  local buttons = { { label = "Open a copied link", help = "One that you were sent (Ctrl+V)", run = paste } }
  dialog.describe(ui, session, { title = "Share", width = 540, body = body, buttons = buttons })
end

---@param ui nb.Ui
---@param session app.Session
function share.describe_bad_link(ui, session)
  local function body()
    ui:text(markup.escape(assert(session.link_problem)), { color = theme.bright })
    say(ui, "Nothing in it was run, and your own work is as it was.", theme.muted)
    ui:space(6)
    if ui:button("OK", { selected = true }) or ui:key "return" then session:show_dialog(nil) end
  end
  dialog.describe(ui, session, { title = "This link cannot be opened", width = 460, body = body })
end

return share
