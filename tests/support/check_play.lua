-- Plays a random behaviour that may use any feature, and fails if something happens that the checker ruled out.

local lu = require "luaunit"
local support = require "tests.support.check"
local tino = require "tino"

local STEPS, LONGEST_SETTLE = 150, 25
local MESSAGES = { "m", "m.n", "other" }

local Maker = {}
Maker.__index = Maker

-- A tree of kinds and names comes first, so that transitions can aim anywhere in it.
function Maker:plan(kind, depth)
  local pick = self.pick
  local node = { kind = kind, name = "n" .. #self.names + 1 }
  table.insert(self.names, node.name)
  local parent = kind ~= "final"
    and kind ~= "history"
    and depth < 3
    and (depth == 0 or kind == "parallel" or pick(2) == 1)
  local of_rules = kind == "state" and pick(4) == 1
  for i = 1, parent and 1 + pick(2) or 0 do
    local child =
      pick { "state", "state", "state", "parallel", i > 1 and "history", kind ~= "parallel" and i > 1 and "final" }
    child = kind == "stack" and "action" or of_rules and "rule" or child or "state"
    node[i] = self:plan(
      (child == "parallel" and depth == 2 or child == "history" and depth == 0) and "state" or child,
      depth + 1
    )
  end
  return node
end

function Maker:condition()
  local pick = self.pick
  local test = pick(4) == 1 and ("%s is('%s')"):format(pick { "", "not" }, self.names[1 + pick(#self.names - 1)])
  local text = support.condition(pick, 1)
  return test and ("(%s) %s %s"):format(text, pick { "and", "or" }, test) or text
end

function Maker:transition(kind)
  local pick = self.pick
  local word = pick { "when", "when", "on", "on", "on", "after", "every", "done", kind == "action" and "needs" or "on" }
  local how = { to = pick(5) > 1 and self.names[1 + pick(#self.names - 1)] or nil }
  if word ~= "needs" then
    how.first, how.reenter, how.guard = pick(4) == 1, pick(4) == 1, pick(3) == 1 and self:condition() or nil
  end
  how.held = word == "when" and pick(4) == 1 and 1 or nil
  local argument = word == "on" and pick { "m", "m.n", "*", "done" } or word == "done" and how
  argument = argument or (word == "after" or word == "every") and pick(4) or self:condition()
  self.count = self.count + 1
  return load("local word, a, b = ... return (word(a, b))", "=t" .. self.count)(tino[word], argument, how)
end

function Maker:body(node)
  local pick, body = self.pick, {}
  if node.kind == "history" then
    return { deep = pick(2) == 1 }
  end
  body.set = pick(5) == 1 and { a = pick(3) } or nil
  if node.kind == "rule" then
    body.when, body.cooldown, body.commit = self:condition(), pick { 1, false, false } or nil, pick(5) == 1
  end
  for _ = 1, pick(4) - 1 do
    local item = self:transition(node.kind)
    body[#body + 1] = not self.refused["t" .. self.count] and item
  end
  for _, child in ipairs(node) do
    body[#body + 1] = tino[child.kind](child.name)(self:body(child))
  end
  return body
end

local STILL_TAKEN = { loop = true, circle = true, ignored = true } -- findings that rule nothing out

-- Some targets are not allowed, so each transition that the definition refuses is left out of the next try.
local function random_behaviour(seed)
  local refused, kind = {}, seed % 3 == 0 and "stack" or "machine"
  while true do
    local maker = setmetatable({ pick = support.generator(seed), names = {}, count = 0, refused = refused }, Maker)
    local body = maker:body(maker:plan(kind, 0))
    local ok, result = pcall(support.define, tino[kind], { (table.unpack or unpack)(body) }, {
      idle = kind == "stack" and "n2" or nil,
    })
    if ok then
      return result
    end
    refused[assert(result:match "^t%d+", result)] = true
  end
end

return function(seed, tally)
  local behaviour, ruled_out = random_behaviour(seed), {}
  for _, finding in ipairs(tino.check(behaviour, { entries = {} })) do
    tally[finding.kind] = (tally[finding.kind] or 0) + 1
    if not STILL_TAKEN[finding.kind] and not finding.message:find "is never met" then
      ruled_out[finding.file:match "^t%d+$" or finding.path] = finding.message
    end
  end
  local world, pick, moves, broken = tino.world { rate = 1, on_error = function() end }, support.generator(seed), 0, nil
  world:observe(function(event)
    broken = broken or ruled_out[event.type == "enter" and event.path or event.file]
    moves = moves + 1
    if moves > LONGEST_SETTLE then
      event.agent:despawn()
    end
  end, { types = { "enter", "transition" } })
  local agent = nil
  for _ = 1, STEPS do
    local values = { a = pick(7) / 2 - 0.5, b = pick(7) / 2 - 0.5, f = pick(2) == 1, s = pick { "x", "y", "z" } }
    moves = 0
    if not (agent and agent:alive()) or agent:finished() or agent:fault() or pick(20) == 1 then
      agent = world:spawn(behaviour, values)
    else
      local name = pick { "a", "b", "f", "s" }
      agent[name] = values[name]
      agent:send(pick(MESSAGES))
    end
    world:step()
    for _, other in ipairs(world:agents()) do
      if other ~= agent then
        other:despawn()
      end
    end
  end
  lu.assertNil(broken, "seed " .. seed)
end
