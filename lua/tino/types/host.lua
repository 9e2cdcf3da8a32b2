---@meta tino.host
-- What the tino program gives its commands. A game that embeds tino has none of it.

local host = {}

---The program, as the command line named it.
---@type string
host.program = ""

---Seconds on a clock that never goes back.
---@return number
function host.now() end

---A signal ends the sleep early.
---@param seconds number
function host.sleep(seconds) end

---Nothing if the output is not a terminal.
---@return integer? columns
---@return integer? rows
function host.terminal_size() end

---Writes a file to the disk under another name, and renames it, so that a failure or a crash keeps the old one.
---@param path string
---@param bytes string
---@param old_path string? where the old one is moved to
---@return true? ok
---@return string? problem begins with the path
function host.replace_file(path, bytes, old_path) end

---The files that `tino new` writes.
---@return { name: string, bytes: string }[]
function host.starter_files() end

---@param path string
---@return boolean? made false if something has that name already
---@return string? problem begins with the path
function host.make_folder(path) end

---Makes an empty file, and fails if anything has that name.
---@param path string
---@return true? ok
---@return string? problem begins with the path
function host.create_file(path) end

---Takes over Ctrl-C and SIGTERM. "at once" raises in the running script; "between steps" waits to be asked by
---`interrupted`. Unless that is called within a quarter of a second, every script raises; after a second the signal
---ends the program.
---@param moment "at once"|"between steps"
function host.catch_interrupts(moment) end

---Whether there has been a Ctrl-C. Asking answers it, and the caller must then end the program.
---@return boolean
function host.interrupted() end

---Until the next call, raises in any call of a script's function that takes more processor time than this. 0 is never.
---@param seconds number
function host.watchdog(seconds) end

return host
