-- What the tino program gives its Lua as `tino.host`, so that scenarios and the page can be tested under LuaJIT.

local ffi = require "ffi"

local MICROSECONDS = 1e6

ffi.cdef "int usleep(unsigned microseconds);"

return {
  program = os.getenv "TINO" or "build/tino",
  now = require("tino.inspect.server").now,
  sleep = function(seconds)
    ffi.C.usleep(seconds * MICROSECONDS)
  end,
  watchdog = function() end, -- only the program can stop an endless hook
}
