-- Follows the entries and exits of agents with generated behaviours, and holds them against the plan's tree.

local generate = require "tests.support.random_behaviours"
local lu = require "luaunit"

local legal = {}

local function check_children(agent, node, active)
  local count, regions = 0, 0
  for _, child in ipairs(node) do
    count = count + (active[child.name] and 1 or 0)
    regions = regions + (child.kind == "history" and 0 or 1)
    assert(not active[child.name] or child.kind ~= "history", "a history is active")
  end
  local least, most = 0, 1
  if node.parent and not active[node.name] then
    most = 0
  elseif node.kind == "parallel" then
    least, most = regions, regions
  elseif node.holds == "state" then
    least = 1
  elseif node.holds == "action" then
    least = math.min(#agent:stack(), 1)
  elseif node.policy == "all" then
    most = regions
  end
  assert(
    count >= least and count <= most,
    ("%s: '%s' has %d active children"):format(tostring(agent), node.name, count)
  )
end

function legal.ledger()
  local ledger, open, overdrawn = {}, {}, nil

  ---Must be told of every hook. It never raises, since the engine would catch that.
  function ledger.note(agent, what, node)
    local counts = open[agent.id] or {}
    local count = counts[node.name] or 0
    open[agent.id] = counts
    if what == "enter" or what == "exit" then
      counts[node.name] = count + (what == "enter" and 1 or -1)
    end
    if count == 0 and (what == "exit" or what == "update" or what == "run" or what == "pause" or what == "resume") then
      overdrawn = overdrawn or ("%s: the %s of '%s' ran outside it"):format(tostring(agent), what, node.name)
    end
  end

  ---The active nodes are a legal set, and are those that were entered and not exited, but for covered actions.
  function ledger.check(agent, plan)
    lu.assertNil(overdrawn)
    local active, stacked, covered = {}, {}, {}
    for depth, name in ipairs(agent:stack()) do
      stacked[name] = (stacked[name] or 0) + 1
      covered[#covered + 1] = depth < #agent:stack() and plan.named[name] or nil
    end
    for _, node in ipairs(plan.nodes) do
      active[node.name] = agent:is(node.name)
    end
    check_children(agent, plan, active)
    for _, node in ipairs(plan.nodes) do
      check_children(agent, node, active)
      local least = stacked[node.name] or active[node.name] and 1 or 0
      local most, count = least, open[agent.id][node.name] or 0
      for _, action in ipairs(covered) do
        most = most + (generate.inside(node, action) and 1 or 0)
      end
      assert(count >= least and count <= most, ("%s: '%s' is open %d times"):format(tostring(agent), node.name, count))
    end
  end

  ---Every node that was entered has exited.
  function ledger.check_closed()
    lu.assertNil(overdrawn)
    for id, counts in pairs(open) do
      for name, count in pairs(counts) do
        lu.assertEquals(count, 0, ("agent %d in '%s'"):format(id, name))
      end
    end
  end

  return ledger
end

return legal
