-- Prints the man page: a template, with @VERSION@ filled in, and @COMMANDS@ from each command's `--help`.
--   build/tino run tools/manual.lua -- docs/tino.1.in

local commands = require "tino.commands"
local files = require "tino.files"
local tino = require "tino"

-- With so much room, the help gives each usage and each option one line.
local COLUMNS, DESCRIPTION_COLUMN = 10000, 200

---@param text string
---@return string roff
local function escape(text)
  return "\\&" .. text:gsub("[\\%-^'~]", { ["\\"] = "\\e", ["-"] = "\\-", ["^"] = "\\(ha", ["~"] = "\\(ti" })
end

---@param line string of the help
---@return string? roff
local function convert(line)
  local usage = line:match "^Usage: (.*)"
  local label, description = line:match "^ +(.-)  +(.*)"
  if usage then
    return (".na\n.B %s\n.br\n.ad"):format(escape(usage))
  elseif label == "-h, --help" then
    return nil -- the template says it once
  elseif label then
    return (".TP\n.B %s\n%s"):format(escape(label), escape(description))
  elseif line ~= "Arguments:" and line ~= "Options:" then
    return ".PP\n" .. escape(line)
  end
end

local parser, parsers = commands.parser()
parser:usage_max_width(COLUMNS):help_max_width(COLUMNS):help_description_margin(DESCRIPTION_COLUMN)

local lines = {}
for _, name in ipairs(commands.NAMES) do
  lines[#lines + 1] = ".SS tino " .. name
  for line in parsers[name]:get_help():gmatch "[^\n]+" do
    lines[#lines + 1] = convert(line)
  end
end

local template = assert(files.read(arg[1]))
io.write((template:gsub("@(%u+)@", { VERSION = tino.version, COMMANDS = table.concat(lines, "\n") })))
