-- The files that a command writes.

local stamp = require("tino.core").files.stamp

local outputs = {}

---The same for every spelling of a file that exists.
---@param path string
---@return string
local function identity(path)
  return stamp(path) or path
end

---Refuses a command line that would write over a file that it reads, or write one file twice.
---@param args table
---@param inputs string[] the files that it reads
---@param options string[] the options that name a file to write
---@param wrong_usage fun(message: string)
function outputs.check(args, inputs, options, wrong_usage)
  local uses = {}
  for _, path in ipairs(inputs) do
    uses[identity(path)] = "which this command reads"
  end
  for _, option in ipairs(options) do
    local path = args[option]
    local file = path and identity(path)
    if uses[file] then
      wrong_usage(("--%s would overwrite %s, %s"):format(option, path, uses[file]))
    elseif file then
      uses[file] = "which is the file of --" .. option
    end
  end
end

return outputs
