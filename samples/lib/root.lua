-- Lets a sample run from any folder, by putting the one that holds samples/ and behaviours/ first on `package.path`.
-- tino finds this file beside the sample. A program that loads a sample by itself may not, hence each one's `pcall`.

local samples = debug.getinfo(1, "S").source:match "^@(.-)lib[/\\]root%.lua$"
local root = samples == "samples/" and "./" or samples:match "^(.*/)samples/$" or samples .. "../"
local template = root .. "?.lua;"

if package.path:sub(1, #template) ~= template then
  package.path = template .. package.path
end
