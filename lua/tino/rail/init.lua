local core = require "tino.core"

return core.rail
