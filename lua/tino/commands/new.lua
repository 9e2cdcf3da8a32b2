-- tino new: a small project to start from.

local files = require "tino.files"
local host = require "tino.host"

local NEXT = [[
Made a game in %s. To play it:
  cd %s
  %s play game.lua --open
]]

---Makes a file that is not there yet, and the folders that it lacks.
---@param path string
---@param bytes string
---@param made string[] gets each path that is new
---@return true? ok
---@return string? problem
local function create(path, bytes, made)
  for slash in path:gmatch "[^/]()/" do
    local folder = path:sub(1, slash - 1)
    local is_new, problem = host.make_folder(folder)
    if problem then
      return nil, problem
    end
    made[#made + 1] = is_new and folder or nil
  end
  local ok, problem = host.create_file(path)
  if not ok then
    return nil, problem
  end
  made[#made + 1] = path
  return files.write(path, bytes)
end

---@param path string
---@return string word that a shell reads as that path
local function for_shell(path)
  local word = path:gsub("^%-", "./-")
  return word:find "[^%w_./-]" and "'" .. word:gsub("'", [['\'']]) .. "'" or word
end

---@return string word that starts this program from any folder
local function program()
  local is_relative = host.program:find "^[^/]+/"
  return (is_relative and '"$OLDPWD"/' or "") .. for_shell(host.program)
end

---@type tino.Command
return {
  summary = "Make a small game to start from, with a test and an editor's set-up.",
  declare = function(command)
    command:argument("folder", "Where to put it. No file that is there is replaced.")
  end,
  run = function(args, wrong_usage)
    if args.folder == "" then
      wrong_usage "the folder's name is empty"
    end
    local made = {}
    for _, file in ipairs(host.starter_files()) do
      local ok, problem = create(args.folder:gsub("/+$", "") .. "/" .. file.name, file.bytes, made)
      if not ok then
        for i = #made, 1, -1 do
          os.remove(made[i])
        end
        return nil, problem .. "; nothing was made or changed"
      end
    end
    io.stdout:write(NEXT:format(args.folder, for_shell(args.folder), program()))
    return true
  end,
}
