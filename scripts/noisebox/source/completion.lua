-- What may be typed at a place in the source, and what to say of a name or of the call round it.
local Index = require "noisebox.source.index"
local Inference = require "noisebox.source.inference"
local lexer = require "noisebox.text.lexer"
local tables = require "noisebox.core.tables"
local tokens = require "noisebox.source.tokens"

---@class source.Offer
---@field label string
---@field insert? string If it differs from the label.
---@field kind "function"|"option"|"choice"|"variable"|"keyword"
---@field meaning? fun(): source.Meaning? Worked out only for those that are shown.

---@class source.Offers
---@field from integer The byte of the line at which the word starts.
---@field to integer Where it ends, which may be past the caret.
---@field typed string
---@field are_names? boolean They are any that are in force, and not what the place calls for.
---@field are_all? boolean Nothing else could be meant. The text's own tables and parameters may yet gain members.
---@field [integer] source.Offer The best first.

local completion = {}

local BUILT_IN = {
  time = { type = "number", text = "Seconds. A build that reads it runs for each frame." },
  phase = { type = "number", text = "From 0 up to 1 over the sketch's duration, again and again." },
}
local NO_PARAMS = {}

---The sketch's parameters: those that its text declares, and any more that it had when it last ran.
---@param lines string[]
---@param running? nb.Param[]
---@return table<string, source.Meaning>
function completion.parameters(lines, running)
  local found = tables.merged(BUILT_IN)
  for _, param in ipairs(running or NO_PARAMS) do
    if param.group ~= "Camera" and not param.is_view then
      found[param.name] = { type = param.kind, text = param.help }
    end
  end
  for _, line in ipairs(lines) do
    if line:find("param.", 1, true) then
      for kind, name in line:gmatch "param%.(%a+)[ (]*[\"']([%a_][%w_]*)[\"']" do
        found[name] = { type = kind, text = line:match 'help = "([^"]*)"' or (found[name] or {}).text }
      end
    end
  end
  return found
end

---@param label string
---@param meaning source.Meaning
---@return source.Offer
local function offer_of(label, meaning)
  local function give()
    return tables.merged(meaning, { name = label })
  end
  return { label = label, kind = meaning.params and "function" or "variable", meaning = give }
end

---@param inference source.Inference
---@param mark source.Token The "." or ":".
---@param running? nb.Param[]
---@return table
local function members(inference, mark, running)
  local owner, is_chain = inference:ending_at(mark.index - 1)
  local offers, wants_methods = {}, mark.text == ":"
  if owner and owner.type == Inference.PARAMETERS then
    local found = wants_methods and {} or completion.parameters(inference.index.lines, running)
    for _, name in ipairs(tables.names(found)) do
      offers[#offers + 1] = offer_of(name, found[name])
    end
    return offers
  end
  offers.are_all = owner and owner.type and not owner.token and true
  -- A value of unknown type that gets a colon is most often a field that was passed in.
  if is_chain and wants_methods and not (owner and (owner.type or owner.token)) then
    owner = { type = "nb.Field" }
  end
  for _, name in ipairs(inference:member_names(owner)) do
    local function meaning()
      return tables.merged(inference:member(owner, name), { name = name })
    end
    local is_function, is_method = inference:role_of(assert(owner), name)
    if is_method == wants_methods then
      offers[#offers + 1] =
        { label = name, kind = is_function and "function" or "variable", meaning = meaning }
    end
  end
  return offers
end

---The options that a table takes and has not yet been given.
---@param inference source.Inference
---@param opener source.Token
---@param word? source.Token
---@return source.Offer[]
local function options(inference, opener, word)
  local whole, offers, given = inference:expected_as(opener), {}, {}
  for at = opener.index + 1, (inference.index:closer_of(opener) or word or opener).index do
    local token = inference:token(at)
    if token.opener == opener and token ~= word and inference:token(at + 1).text == "=" then
      given[token.text] = true
    end
  end
  local known = inference.vocabulary:members(whole and whole.type)
  local has_sign = word and inference:token(word.index + 1).text == "="
  for _, name in ipairs(tables.names(known)) do
    if not (given[name] or known[name].params) then
      local offer = offer_of(name, known[name])
      offer.kind, offer.insert = "option", not has_sign and name .. " = " or nil
      offers[#offers + 1] = offer
    end
  end
  return offers
end

---The text's own names, the nearest first, then Lua's.
---@param inference source.Inference
---@param before? source.Token
---@return table
local function names(inference, before)
  local offers, seen, next_one = {}, { _ = true }, before and before.scope
  while next_one do
    local declared, name = next_one, next_one.token.text
    local function meaning()
      return (inference:declared(declared))
    end
    if not seen[name] then
      local kind = declared.kind == "function" and "function" or "variable"
      offers[#offers + 1] = { label = name, kind = kind, meaning = meaning }
    end
    seen[name], next_one = true, declared.earlier
  end
  for _, word in ipairs(tables.names(lexer.KEYWORDS)) do
    offers[#offers + 1] = { label = word, kind = "keyword" }
  end
  offers.are_names = true
  local globals = inference.vocabulary:members "lua"
  for _, name in ipairs(tables.names(globals)) do
    if not seen[name] then offers[#offers + 1] = offer_of(name, globals[name]) end
  end
  return offers
end

---@param inference source.Inference
---@param token source.Token A string.
---@return table
local function choices(inference, token)
  local wanted = inference:expected_as(token)
  local words = inference.vocabulary:choices(wanted and wanted.type)
  if inference:token(token.index - 1).text == "require" then words = { "noisebox" } end
  return tables.map(words, function(word)
    local offer = offer_of(word, { text = wanted and wanted.text })
    offer.kind, offer.insert = "choice", word .. token.text:sub(1, 1)
    return offer
  end)
end

---Those that start with what was typed, then those with a part that does, as `smooth_min` has for "min".
---@param offers source.Offer[]
---@param typed string
---@return table
local function matching(offers, typed)
  local exact, starting, others = {}, {}, {}
  typed = typed:lower()
  for _, offer in ipairs(offers) do
    local label = offer.label:lower()
    local group = label == typed and exact
      or label:sub(1, #typed) == typed and starting
      or #typed > 1 and label:find("_" .. typed, 1, true) and others
    if group then group[#group + 1] = offer end
  end
  return tables.append(tables.append(exact, starting), others)
end

---@param inference source.Inference
---@param word? source.Token
---@param before? source.Token
---@param request { is_asked?: boolean, params?: nb.Param[] }
---@return table
local function offers_in_code(inference, word, before, request)
  if not before then return (word or request.is_asked) and names(inference) or {} end
  if before.text == "." or before.text == ":" then return members(inference, before, request.params) end
  local opener = Index.bracket_after(before)
  local is_new_name = word and word.declares or before.text == "local" or opener and opener.lists_parameters
  if is_new_name or before.text == "goto" or before.text == "::" then return {} end
  local starts_item = opener and opener.text == "{" and (before == opener or before.text:find "^[,;]$")
  local offers = starts_item and options(inference, opener --[[@as source.Token]], word) or {}
  if offers[1] and (not word or matching(offers, word.text)[1]) then
    local function is_typed(offer)
      return word and offer.label == word.text
    end
    return tables.merged(offers, { are_all = not tables.find(names(inference, before), is_typed) })
  end
  return (word or request.is_asked) and names(inference, before) or {}
end

---@param inference source.Inference
---@param caret { line: integer, byte: integer }
---@param request? { is_asked?: boolean, params?: nb.Param[] } Asking offers names before any letter is typed.
---@return source.Offers? # Nil if there are none.
function completion.offers(inference, caret, request)
  local touched, latest = inference.index:before(caret)
  local from, to = caret.byte, caret.byte
  local offers
  local is_inside = touched and (touched.is_open or caret.byte < touched.to)
  if touched and touched.kind == "string" and is_inside then
    if touched.is_continued or not tokens.contents(touched) then return nil end
    from, to, offers = touched.from + 1, touched.is_open and to or touched.to, choices(inference, touched)
    offers.are_all = true
  elseif touched and (touched.kind == "comment" and is_inside or touched.kind == "number") then
    return nil
  else
    local word = touched and (touched.kind == "name" or touched.kind == "keyword") and touched or nil
    if word then
      from, to, latest = word.from, word.to, inference.index.list[word.index - 1]
    end
    offers = offers_in_code(inference, word, latest, request or {})
  end
  local typed = inference.index.lines[caret.line]:sub(from + 1, caret.byte)
  local found = matching(offers, typed)
  found.from, found.to, found.typed = from, to, typed
  found.are_names, found.are_all = offers.are_names, offers.are_all
  return found[1] and found or nil
end

---The call that the caret is among the arguments of.
---@param inference source.Inference
---@param caret { line: integer, byte: integer }
---@return source.Meaning? callee
---@return integer? argument
---@return source.Meaning? option The one whose value is being typed.
---@return source.Token? opener Of the arguments.
function completion.call_at(inference, caret)
  local touched, token = inference.index:before(caret)
  if not token or touched and touched.kind == "comment" then return nil end
  local opener = Index.bracket_after(token)
  local option = opener and opener.text == "{" and inference:expected(token, opener) or nil
  if opener and option then
    local _, separator = inference.index:item_after(opener, token)
    option = inference:token(separator.index + 2).text == "=" and option or nil
  end
  while opener do
    local callee, is_call = inference:called_with(opener)
    if is_call then
      return callee, opener.text == "(" and inference.index:item_after(opener, token) or 1, option, opener
    end
    opener = opener.opener
  end
end

---What a name in the text stands for.
---@param inference source.Inference
---@param token? source.Token
---@param running? nb.Param[]
---@return source.Meaning?
function completion.meaning_of(inference, token, running)
  if not (token and token.kind == "name") then return nil end
  local before, after, opener =
    inference:token(token.index - 1), inference:token(token.index + 1), token.opener
  local meaning
  if before.text == "." and (inference:ending_at(token.index - 2) or {}).type == Inference.PARAMETERS then
    meaning = completion.parameters(inference.index.lines, running)[token.text]
  elseif after.text == "=" and opener and opener.text == "{" then
    meaning = inference:expected(after, opener)
  elseif after.scope and after.scope.token == token then
    meaning = inference:declared(after.scope)
  else
    meaning = inference:ending_at(token.index)
  end
  return meaning and (meaning.type or meaning.params) and tables.merged(meaning, { name = token.text }) or nil
end

return completion
