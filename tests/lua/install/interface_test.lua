-- Every public name has its annotation and its reference entry. docs/contributing.md says where each is written.

local lu = require "luaunit"
local files = require "tino.files"
local shell = require "tests.support.shell"
local walk = require "tests.support.interface"

local ANNOTATIONS = shell.build .. "/annotations/tino.lua"

-- tino.race.LapTimer is the class of a "lap_timer object", and a module's class has the module's name.
local function live_name(class)
  local name = class:match "%u%w*$"
  return name and name:gsub("(%l)(%u)", "%1_%2"):lower() .. " object" or class
end

-- Returns, for each class, its fields as true and its functions as `{ comments =, parameters = }`.
local function read_annotations()
  local classes, current, comments = {}, nil, ""
  for line in io.lines(ANNOTATIONS) do
    local class, field = line:match "^%-%-%-@class ([%w_.]+)", line:match "^%-%-%-@field ([%w_]+)"
    local name, parameters = line:match "^function [%w_]+[.:]([%w_]+)%((.*)%) end$"
    if class then
      current = live_name(class)
      classes[current] = classes[current] or {}
    elseif field or name then
      classes[current][field or name] = field and true or { comments = comments, parameters = parameters }
    end
    comments = line:find "^%-%-%-" and comments .. line .. "\n" or ""
  end
  return classes
end

-- The rows of the tables in docs/reference.md and in each page's reference section, with their tables' headers.
local function read_reference()
  local rows = {}
  for _, path in ipairs(shell.lines "ls docs/*.md") do
    local in_reference, header = false, nil
    for line in io.lines(path) do
      if line:find "^##? " then
        in_reference = path == "docs/reference.md" or line:lower():find "reference"
      end
      header = line:find "^|" and (header or line)
      rows[#rows + 1] = in_reference and header and { text = line, header = header } or nil
    end
  end
  return rows
end

-- An entry is `owner.name` or `owner:name`, or code that begins with the name in a row or a table about the owner.
local function is_entry(row, owner, name)
  local text, word = row.text:gsub("`self:", "`agent:"), name .. "%f[^%w_]"
  if text:find("%f[%w_]" .. owner .. "[.:]" .. word) then
    return true
  elseif not (row.header .. text):find("%f[%w_]" .. owner .. "%f[^%w_]") then
    return false
  end
  for code in text:gmatch "`(.-)`" do
    if code:find("^%.?" .. word) then
      return true
    end
  end
  return false
end

-- Lists "class: member" wherever `is_wrong(class, member, value)` holds.
local function members_where(classes, is_wrong)
  local found = {}
  for class, members in pairs(classes) do
    for member, value in pairs(members) do
      found[#found + 1] = is_wrong(class, member, value) and class .. ": " .. member or nil
    end
  end
  table.sort(found)
  return found
end

local tests = {}

function tests.test_the_walk_finds_names_of_every_kind()
  local live = walk()
  lu.assertTrue(live["tino"].machine and live["tino.rail"].generate)
  lu.assertTrue(live["grid object"].find and live["grid object"].width)
  lu.assertTrue(live["world object"].tick and live["agent object"].move_to)
  lu.assertTrue(live["canvas object"].circle and live["tree object"].to_graph)
end

function tests.test_every_public_name_is_annotated()
  local annotated = read_annotations()
  local function is_missing(class, member)
    return not (annotated[class] and annotated[class][member])
  end
  lu.assertEquals(members_where(walk(), is_missing), {}, "these lack an annotation in lua/tino/types/")
end

function tests.test_every_annotated_function_is_there()
  local live = walk()
  local function is_stale(class, member, value)
    if live[class] then
      return not live[class][member]
    end
    return value ~= true -- a class that has only fields is a plain table
  end
  local advice = "remove these, or add their class to tests/support/interface.lua"
  lu.assertEquals(members_where(read_annotations(), is_stale), {}, advice)
end

function tests.test_every_parameter_has_a_type()
  local function lacks_a_type(_, _, value)
    for parameter in (value == true and "" or value.parameters):gmatch "[^, ]+" do
      if not value.comments:find("@param " .. parameter:gsub("%.", "%%.") .. "%?? %S") then
        return true
      end
    end
  end
  lu.assertEquals(members_where(read_annotations(), lacks_a_type), {}, "these lack a @param")
end

function tests.test_every_public_name_has_a_reference_entry()
  local rows = read_reference()
  local function is_missing(class, member)
    local owner = class:gsub(" object$", ""):match "%a+$"
    for _, row in ipairs(rows) do
      if row.text:find(member, 1, true) and is_entry(row, owner, member) then
        return false
      end
    end
    return true
  end
  lu.assertEquals(members_where(walk(), is_missing), {}, "these lack a row in docs/reference.md or their page's")
end

function tests.test_what_users_copy_requires_no_internal_module()
  local found = {}
  for _, path in ipairs(shell.lines "find README.md docs behaviours samples starter -name '*.lua' -o -name '*.md'") do
    found[#found + 1] = (files.read(path) or ""):find "require[ (]*[\"']tino%." and path or nil
  end
  lu.assertEquals(found, {})
end

return tests
