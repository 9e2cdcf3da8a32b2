-- What `tino learn` prints: the tree, the gains, and how well the method predicts rows that it has not seen.

local learn = require "tino.learn"
local words = require "tino.learn.words"

local report = {}

local MOST_LABELS_IN_A_GRID = 24

-- A column of text with this many different numbers in it was probably meant to hold numbers.
local FEWEST_TELLING_NUMBERS = 6

---@param text string UTF-8
---@return integer
local function width_of(text)
  return select(2, text:gsub("[^\128-\191]", ""))
end

---Lines of cells, the first column to the left and the others to the right.
---@param lines string[][]
---@return string
local function aligned(lines)
  local widths, result = {}, {}
  for _, cells in ipairs(lines) do
    for i, cell in ipairs(cells) do
      widths[i] = math.max(widths[i] or 0, width_of(cell))
    end
  end
  for number, cells in ipairs(lines) do
    local padded = {}
    for i, cell in ipairs(cells) do
      local padding = (" "):rep(widths[i] - width_of(cell))
      padded[i] = i == 1 and cell .. padding or padding .. cell
    end
    result[number] = "  " .. table.concat(padded, "  ")
  end
  return table.concat(result, "\n")
end

---@param rows tino.learn.Rows
---@param options tino.learn.Options
---@return string
local function gains_section(rows, options)
  local gains, lines = learn.gains(rows, options), {}
  for place, name in ipairs(options.attributes) do
    lines[place] = { words.value(name), ("%.3f"):format(gains[name]), place = place }
  end
  table.sort(lines, function(a, b)
    if a[2] ~= b[2] then
      return tonumber(a[2]) > tonumber(b[2])
    end
    return a.place < b.place
  end)
  return "Information gain, in bits:\n" .. aligned(lines)
end

---@param result tino.learn.Validation
---@return string[][]
local function confusion_grid(result)
  local lines = { { "actual \\ predicted" } }
  for i, actual in ipairs(result.labels) do
    lines[1][i + 1], lines[i + 1] = words.value(actual), { words.value(actual) }
    for j, predicted in ipairs(result.labels) do
      lines[i + 1][j + 1] = tostring(result.confusion[actual][predicted])
    end
  end
  return lines
end

---@param result tino.learn.Validation
---@return string[][]
local function confusion_list(result)
  local lines = { { "actual", "predicted", "rows" } }
  for _, actual in ipairs(result.labels) do
    for _, predicted in ipairs(result.labels) do
      local count = rawget(result.confusion[actual], predicted)
      lines[#lines + 1] = count and { words.value(actual), words.value(predicted), tostring(count) }
    end
  end
  return lines
end

---@param rows tino.learn.Rows
---@param options tino.learn.Options
---@param method tino.learn.Method
---@param folds integer
---@return string
local function accuracy_section(rows, options, method, folds)
  local result = learn.cross_validate(rows, {
    target = options.target,
    attributes = options.attributes,
    categorical = options.categorical,
    method = method,
    folds = folds,
  })
  local confusion = #result.labels <= MOST_LABELS_IN_A_GRID and confusion_grid(result) or confusion_list(result)
  local headline = "Cross-validated accuracy, in %d folds: %.1f%% (%d of %d)\n"
  return headline:format(folds, 100 * result.accuracy, result.correct, result.total) .. aligned(confusion)
end

---The different strings of a column, in the order in which they come.
---@param rows tino.learn.Rows
---@param name string
---@return string[]
local function strings_in(rows, name)
  local seen, strings = {}, {}
  for _, row in ipairs(rows) do
    local cell = row[name]
    if type(cell) == "string" and not seen[cell] then
      seen[cell], strings[#strings + 1] = true, cell
    end
  end
  return strings
end

---A note on the cell that keeps a column of numbers from being read as one, if it looks so.
---@param name string
---@param strings string[]
---@return string?
local function stray_text_note(name, strings)
  local others = {}
  for _, cell in ipairs(strings) do
    others[#others + 1] = not cell:find "^[-+]?[%d.,]+$" and cell or nil
  end
  if #others > 0 and #strings - #others >= math.max(FEWEST_TELLING_NUMBERS, #others) then
    local note = "Note: %s was read as text, not numbers, because it holds %s. A missing value is ? or empty."
    return note:format(words.value(name), words.quoted(others[1]))
  end
end

---A note on two values that differ only in letter case, spaces or a full stop.
---@param name string
---@param strings string[]
---@return string?
local function spelling_note(name, strings)
  local spellings = {}
  for _, cell in ipairs(strings) do
    local key = cell:lower():gsub("%s", ""):gsub("%.$", "")
    if spellings[key] then
      local note = "Note: %s holds both %s and %s, which count as different values."
      return note:format(words.value(name), words.quoted(spellings[key]), words.quoted(cell))
    end
    spellings[key] = cell
  end
end

---@param rows tino.learn.Rows
---@param options tino.learn.Options
---@param labelled integer
---@return string
local function notes_section(rows, options, labelled)
  local notes = {}
  if labelled < #rows then
    notes[1] = ("Note: left out %d of %d rows for having no %s."):format(
      #rows - labelled,
      #rows,
      words.value(options.target)
    )
  end
  notes[#notes + 1] = spelling_note(options.target, strings_in(rows, options.target))
  for _, name in ipairs(options.attributes) do
    local strings = strings_in(rows, name)
    notes[#notes + 1] = stray_text_note(name, strings) or spelling_note(name, strings)
  end
  return table.concat(notes, "\n")
end

---@param tree tino.learn.Tree
---@param rows tino.learn.Rows
---@param options tino.learn.Options those that the tree was learned with, `attributes` included
---@param validation { method: tino.learn.Method, folds: integer } fewer than 2 folds skips it
---@return string
function report.of(tree, rows, options, validation)
  local labelled = 0
  for _, row in ipairs(rows) do
    labelled = labelled + (row[options.target] ~= nil and 1 or 0)
  end
  local sections = { tree:to_text(), gains_section(rows, options) }
  local folds = math.min(validation.folds, labelled)
  if folds >= 2 then
    table.insert(sections, accuracy_section(rows, options, validation.method, folds))
  end
  local notes = notes_section(rows, options, labelled)
  if notes ~= "" then
    table.insert(sections, notes)
  end
  return table.concat(sections, "\n\n")
end

return report
