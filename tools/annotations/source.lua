-- Reads the LuaLS annotations of one file, which must be laid out as the formatter leaves it.

---A run of `---` lines, and the line of code beneath it.
---@class annotations.Block
---@field comments string[]
---@field code string

---A function, or a field of a table's constructor.
---@class annotations.Member
---@field comments string[]
---@field owner string the variable that holds it; "return" for a function that the file returns
---@field name string
---@field separator string? "." or ":", for a function
---@field parameters string? for a function
---@field value string? for a field, its expression

---@class annotations.Source
---@field types annotations.Block[] classes and aliases
---@field members annotations.Member[]
---@field classes table<string, string> the class of each variable that has one
---@field modules table<string, string> the module that each variable holds
---@field returned string? the variable that the file returns

---The class or the alias that some comments declare.
---@param comments string[]
---@return string? name
local function declared_in(comments)
  for _, line in ipairs(comments) do
    local rest = line:match "^%-%-%-@class (.*)" or line:match "^%-%-%-@alias (.*)"
    if rest then
      return (rest:gsub("^%(%a+%) ", ""):match "^[%w_.]+")
    end
  end
end

---@param path string
---@return annotations.Block[]
local function read_blocks(path)
  local blocks, comments = {}, {}
  for line in io.lines(path) do
    local comment = line:match "^%s*(%-%-%-.*)"
    if comment and declared_in { comment } and declared_in(comments) then
      blocks[#blocks + 1] = { comments = comments, code = "" }
      comments = { comment }
    elseif comment then
      comments[#comments + 1] = comment
    else
      blocks[#blocks + 1] = { comments = comments, code = line }
      comments = {}
    end
  end
  blocks[#blocks + 1] = { comments = comments, code = "" }
  return blocks
end

---@param block annotations.Block
---@param constructor string? the variable whose table is being written
---@return annotations.Member?
local function member_in(block, constructor)
  local code, member = block.code, { comments = block.comments }
  if code:find "^return function%(" then
    member.owner, member.name, member.separator, member.parameters = "return", "", ".", code:match "%((.-)%)"
  elseif constructor then
    member.owner, member.name, member.value = constructor, code:match "^  ([%w_]+) = (.-),?$"
  else
    member.owner, member.separator, member.name, member.parameters =
      code:match "^function ([%w_]+)([.:])([%w_]+)%((.-)%)"
  end
  return member.name and member or nil
end

---@param source annotations.Source
---@param code string
local function note_variable(source, code)
  local variable, value = code:match "^local ([%w_]+) = (.*)"
  if not variable then
    source.returned = code:match "^return ([%w_]+)$" or source.returned
    return
  end
  source.modules[variable] = value:match '^require "(.*)"$'
  for name, field in (value:match "^{ (.*) }$" or ""):gmatch "([%w_]+) = ([^,]+)" do
    table.insert(source.members, { comments = {}, owner = variable, name = name, value = field })
  end
end

---@param path string
---@return annotations.Source
local function read(path)
  local source, constructor = { types = {}, members = {}, classes = {}, modules = {} }, nil
  for _, block in ipairs(read_blocks(path)) do
    local type_name, variable = declared_in(block.comments), block.code:match "^local ([%w_]+) = "
    if type_name then
      table.insert(source.types, block)
    end
    if variable then
      source.classes[variable] = type_name
    end
    note_variable(source, block.code)
    source.members[#source.members + 1] = member_in(block, constructor)
    if block.code:find "^%S" then
      constructor = block.code:find "= {$" and variable or nil
    end
  end
  return source
end

return { read = read, declared_in = declared_in }
