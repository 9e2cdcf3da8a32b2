---@type tino.Command
return {
  summary = "Run a Lua file.",
  declare = function(command)
    command:argument("file", "The Lua file.")
    command:argument("args", "Arguments for the script, after --."):args "*"
  end,
  run = function(args)
    arg = args.args
    arg[0], arg[-1] = args.file, require("tino.host").program
    package.path = (args.file:match "^(.*)/" or ".") .. "/?.lua;./?.lua;" .. package.path
    local chunk, problem = loadfile(args.file)
    if not chunk then
      return nil, problem
    end
    chunk(table.unpack(arg))
    return true
  end,
}
