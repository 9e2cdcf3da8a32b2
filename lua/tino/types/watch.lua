---@meta

---@class tino.Watcher
local Watcher = {}

---Runs the files that were saved, and reloads the behaviours that they define. After a failure the old code runs on.
---@return boolean? reloaded false if nothing changed, and nil for a failure
---@return tino.ReloadReport|string|nil report or why nothing was reloaded
function Watcher:poll() end
