-- Prints C source that holds files as a list of `tino_embedded_file`.
--   lua5.4 tools/embed.lua SYMBOL NAME=PATH...

local BYTES_PER_LINE = 32

---@param path string
local function print_bytes(path)
  local file = assert(io.open(path, "rb"))
  for line in file:lines(BYTES_PER_LINE) do
    print(table.concat({ line:byte(1, -1) }, ",") .. ",")
  end
  file:close()
end

local entries = {}
print '#include "embed/embedded.h"'
for i = 2, #arg do
  local name, path = arg[i]:match "^(.-)=(.*)$"
  print(("static const unsigned char file_%d[] = {"):format(i))
  print_bytes(path)
  print "0 };"
  entries[#entries + 1] = ("{ %q, file_%d, sizeof file_%d - 1 },"):format(name, i, i)
end
print(("const tino_embedded_file %s[] = {\n%s\n{ NULL, NULL, 0 } };"):format(arg[1], table.concat(entries, "\n")))
