-- Prints the annotations of the public interface as one file, for users' editors: the class `tino`, and every type that
-- it leads to. They are gathered from lua/tino/types/ and from the Lua half itself.
--   lua5.4 tools/annotations/gather.lua VERSION FILE...

local reader = dofile((arg[0]:gsub("gather%.lua$", "source.lua")))

---A class or an alias, from all the files that add to it.
---@class annotations.Type
---@field name string
---@field description string[]
---@field declaration string[] its `@class` line, or its `@alias` lines
---@field fields string[]
---@field functions annotations.Member[]

local sources = {} ---@type table<string, annotations.Source> by module
local types = {} ---@type table<string, annotations.Type>

---@param list string[]
---@param more string[]
local function extend(list, more)
  table.move(more, 1, #more, #list + 1, list)
end

---@param comments string[]
local function add_type(comments)
  local name = reader.declared_in(comments)
  local type = types[name] or { name = name, description = {}, declaration = {}, fields = {}, functions = {} }
  types[name] = type
  local part = type.description
  for _, line in ipairs(comments) do
    local tag, word = line:match "^%-%-%-@(%a+) (%S+)"
    if tag == "class" then
      local plain = line:gsub("%(partial%) ", "")
      type.declaration[1] = #plain > #(type.declaration[1] or "") and plain or type.declaration[1]
      part = type.fields
    else
      part = tag == "alias" and type.declaration or part
      local is_public = not (tag == "field" and (word == "package" or word == "private"))
      part[#part + 1] = is_public and line or nil
    end
  end
end

---@param source annotations.Source
---@param owner string?
---@param name string
---@return annotations.Member?
local function find_function(source, owner, name)
  for _, member in ipairs(source.members) do
    if member.parameters and member.owner == owner and member.name == name then
      return member
    end
  end
end

---Follows `require "module"`, `require("module").name` or `variable.name` to what it stands for.
---@param source annotations.Source
---@param value string
---@return annotations.Member? function
---@return string? class
local function follow(source, value)
  local whole = sources[value:match '^require "(.*)"$' or source.modules[value]]
  if whole then
    return find_function(whole, "return", ""), whole.classes[whole.returned]
  end
  local holder, name = value:match "^(.*)%.([%w_]+)$"
  local module = holder and sources[holder:match '^require%("(.*)"%)$' or source.modules[holder]]
  return module and find_function(module, module.returned, name)
end

---A field has the type that is written above it or beside it, or else that of its value.
---@param type annotations.Type
---@param source annotations.Source
---@param field annotations.Member
local function add_field(type, source, field)
  local description, written = {}, field.value:match "%-%-%[%[@as (.-)%]%]"
  for _, line in ipairs(field.comments) do
    written = line:match "^%-%-%-@type (.*)" or written
    description[#description + 1] = not line:find "^%-%-%-@" and line or nil
  end
  local target, class = follow(source, field.value)
  local parameters = field.value:match "^function%((.-)%)"
  if written or class then
    extend(type.fields, description)
    table.insert(type.fields, ("---@field %s %s"):format(field.name, written or class))
  elseif parameters then
    table.insert(type.functions, { comments = field.comments, name = field.name, parameters = parameters })
  elseif target then
    extend(description, target.comments)
    table.insert(type.functions, { comments = description, name = field.name, parameters = target.parameters })
  end
end

---@param source annotations.Source
local function add_source(source)
  for _, block in ipairs(source.types) do
    add_type(block.comments)
  end
  for _, member in ipairs(source.members) do
    local type = types[source.classes[member.owner]]
    local comments = table.concat(member.comments, "\n")
    if type and member.value then
      add_field(type, source, member)
    elseif type and not (comments:find "@package" or comments:find "@private") then
      table.insert(type.functions, member)
    end
  end
end

---@param type annotations.Type
---@return string
local function text_of(type)
  local lines, variable = {}, type.name == "tino" and "tino" or type.name:gsub("^tino%.", ""):gsub("%.", "_")
  extend(lines, type.description)
  extend(lines, type.declaration)
  extend(lines, type.fields)
  lines[#lines + 1] = #type.functions > 0 and ("local %s = {}"):format(variable) or nil
  for _, member in ipairs(type.functions) do
    table.insert(lines, "")
    extend(lines, member.comments)
    local heading = ("function %s%s%s(%s) end"):format(
      variable,
      member.separator or ".",
      member.name,
      member.parameters
    )
    table.insert(lines, heading)
  end
  return table.concat(lines, "\n")
end

---Prints a type, and then those that its annotations name.
---@param name string
local function print_from(name)
  local text = text_of(types[name])
  types[name] = nil
  print("\n" .. text)
  for annotation in text:gmatch "%-%-%-[@|][^\n]*" do
    for named in annotation:gsub("`.-`", ""):gmatch "tino%.[%w_.]*[%w_]" do
      if types[named] then
        print_from(named)
      end
    end
  end
end

local in_order = {}
for i = 2, #arg do
  local module = arg[i]:gsub("^lua/", ""):gsub("%.lua$", ""):gsub("/init$", ""):gsub("/", ".")
  sources[module] = reader.read(arg[i])
  table.insert(in_order, sources[module])
end
for _, source in ipairs(in_order) do
  add_source(source)
end

print "---@meta tino"
print "---@diagnostic disable: redefined-local"
print(
  ("-- The public interface of tino %s, for the Lua language server. It is generated, and never run."):format(arg[1])
)
print_from "tino"
print "\nreturn tino"
