-- The limits of the host and the play page.

local Page = require "tests.support.page"
local engine = require "tests.support.engine"
local files = require "tino.files"
local lu = require "luaunit"
local new_canvas = require "tino.canvas"
local probe = require "tests.support.limits.probe"
local shell = require "tests.support.shell"
local tino = require "tino"

local limits = {}

limits["shapes in one picture"] = probe.filling("long", function()
  local canvas = new_canvas()
  return function()
    canvas:circle(0, 0, 1)
  end
end)

local DEEP_REPORT = [[
return require("tino").scenario "deep" { ticks = 0, report = function()
  local report = {}
  for _ = 2, %d do report = { report } end
  return report
end }]]

limits["depth of tables in a report"] = probe.light(function(depth)
  local status, output = shell.tino("run", shell.folder { ["deep.lua"] = DEEP_REPORT:format(depth) } .. "/deep.lua")
  assert(status == 0, output)
end)

limits["megabytes in a recording"] = probe.heavy(probe.megabytes { require("tino.host.recording").read })

limits["megabytes in a line of a recording"] = probe.light(function(megabytes)
  local heading = assert(files.read "tests/formats/recording-1.jsonl"):match "^.-\n"
  local line = '{"type":"tick","tick":0,"hash":"0123456789abcdef"}'
  assert(require("tino.host.recording").parse(heading .. line .. (" "):rep(megabytes * 2 ^ 20 - #line) .. "\n", "long"))
end)

limits["megabytes in a save's file"] = probe.slow(probe.megabytes { require("tino.host.saves").read })

-- The play page -------------------------------------------------------------------------------------------------------

limits["pages open at once"] = probe.slow(function(count)
  Page.inspecting(tino.world(), nil, function(page)
    local readers, answer = {}, nil
    for i = 1, count do
      local stream
      stream, readers[i] = page:listen()
      answer = page:wait("an answer", function()
        return (files.read(stream) or ""):match "(.+)\n"
      end)
    end
    shell.run("kill -KILL " .. table.concat(readers, " "))
    assert(not answer:find "limit", answer)
  end)
end)

limits["kilobytes in a request's body"] = probe.light(function(kilobytes)
  Page.inspecting(tino.world(), nil, function(page)
    local command = '[{"type":"step"}]'
    page:join()
    local status, response = page:post(command .. (" "):rep(1024 * kilobytes - #command))
    assert(status == 204, response:match "\r\n\r\n(.*)")
  end)
end)

---What a page shows of the world's first agent, after `change(inspector)`.
local function shown(world, change)
  local result
  Page.inspecting(world, nil, function(page, inspector)
    page:join()
    page:command { type = "choose", agent = 1 }
    change(inspector)
    world:step()
    result = page:sees("the step", function(sections)
      return sections.status.tick == world.tick and sections.agent
    end)
  end)
  return result
end

limits["entries in a timeline"] = probe.trimming("long", function(count)
  local agent, world = engine.spawn(engine.one_state { tino.on("*", {}) })
  return #shown(world, function()
    for i = 1, count do
      agent:call("news" .. i)
    end
  end).timeline
end)

limits["entries in the log"] = probe.trimming("long", function(count)
  return #shown(select(2, engine.spawn(engine.one_state {})), function(inspector)
    for i = 1, count do
      inspector:reloaded(nil, "mistake " .. i)
    end
  end).log
end)

limits["causes of faults"] = probe.trimming("long", function(count)
  local world = engine.forgiving_world()
  for i = 1, count do
    local function fail()
      error(("x"):rep(i))
    end
    world:spawn(tino.machine("m" .. i) { tino.state "only" { enter = fail } })
  end
  return #shown(world, function() end).roster.faults
end)

limits["actions of a stack, queued goals, and keys of `mem`"] = probe.trimming("long", function(count)
  local agent, world = engine.spawn(tino.stack "s" { tino.action "a" {} }, nil, { mem = probe.numbered(count, 1) })
  for _ = 1, count do
    agent:push "a"
    agent:add_goal "a"
  end
  local seen = shown(world, function() end).agent
  lu.assertEquals({ #seen.stack.goals, #seen.memory }, { #seen.stack.actions, #seen.stack.actions })
  return #seen.stack.actions
end)

limits["inactive rules that are explained"] = probe.trimming("long", function(count)
  local rules = engine.list(count, function(i)
    return tino.rule("r" .. i) { when = "x > 0" }
  end)
  local _, world = engine.spawn(tino.rules "r" { vars = { x = 0 }, rules })
  return #shown(world, function() end).agent.waits
end)

limits["agents in the picture of a game with no `draw`"] = probe.trimming("long", function(count)
  local world, behaviour = engine.world(), engine.one_state({}, { x = 0, y = 0 })
  for x = 1, count do
    world:spawn(behaviour, { x = x })
  end
  local function white()
    return "#ffffff"
  end
  local circles = 0
  for _, shape in ipairs(require "tino.inspect.plain"(world, white)) do
    circles = circles + (shape.agent and 1 or 0)
  end
  return circles
end)

return limits
