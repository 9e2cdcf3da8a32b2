-- Not under LuaJIT: it tests the tino program.

local lu = require "luaunit"
local files = require "tino.files"
local shell = require "tests.support.shell"
local tino = require "tino"

local FLAWED = [[
local tino = require "tino"
print "loading"
local base = tino.rules "flawed" {
  vars = { x = 0 },
  consts = { near = 1 },
  tino.rule "a" { when = "x < 5" },
  tino.rule "b" { when = "x < 3" },
  tino.rule "c" { when = "x > 7 and x < 10 * near" },
}
base:variant "tight" { consts = { near = 0.5 } }
return base
]]
local SCENARIO = [[
return require("tino").scenario "s" { setup = function(world) world:spawn((require "mind")) end, update = error }
]]
local CLEAN = [[local tino = require "tino" return tino.machine "clean" { tino.state "a" {} }]]

local tests = {}

function tests.test_a_file_that_exits_or_writes_hides_no_finding()
  local folder = shell.folder {
    ["passes.lua"] = 'io.stdout:write ".." os.exit(true)',
    ["fails.lua"] = "os.exit(3)",
    ["mind.lua"] = FLAWED,
  }
  local function check(words)
    return { shell.run(("cd %s && %s check %s"):format(shell.quote(folder), shell.quote(shell.program), words)) }
  end
  local alone = check "mind.lua 2>/dev/null"
  lu.assertEquals(alone[1], 1)
  lu.assertEquals(check "passes.lua mind.lua 2>/dev/null", alone)
  lu.assertEquals(check("passes.lua")[1], 0)
  lu.assertEquals(check("fails.lua")[1], 1)
  lu.assertStrContains(check("fails.lua")[2], "fails.lua ended with os.exit(3)")
end

function tests.test_findings_are_printed_once_with_file_and_line()
  local path = shell.folder { ["mind.lua"] = FLAWED } .. "/mind.lua"
  local status, output = shell.run(("%s check %s 2>/dev/null"):format(shell.quote(shell.program), path))
  lu.assertEquals(status, 1)
  lu.assertEquals(
    output,
    path
      .. ":7: the rule 'b' can never fire: it is hidden by 'a' (line 6)\n"
      .. path
      .. ":8: the rule 'c' can never fire: 'x > 7 and x < 10 * near' can never hold, with near = 0.5,"
      .. " in the variant 'tight'\n"
  )
end

function tests.test_each_scenario_gets_its_own_modules()
  local clean = shell.folder { ["game.lua"] = SCENARIO, ["mind.lua"] = CLEAN }
  local flawed = shell.folder { ["game.lua"] = SCENARIO, ["mind.lua"] = FLAWED }
  lu.assertEquals({ shell.tino("check", clean .. "/game.lua") }, { 0, "" })
  local status, output = shell.tino("check", clean .. "/game.lua", flawed .. "/game.lua")
  lu.assertEquals(status, 1)
  lu.assertStrContains(output, flawed .. "/mind.lua:7: ")
end

function tests.test_a_scenario_with_a_misspelt_kind_is_a_finding()
  local function check(kind, file)
    local folder = shell.folder {
      ["game.lua"] = SCENARIO,
      ["mind.lua"] = ([[local tino = require "tino"
        tino.machine "thief" { body = {}, tino.state "a" {} }
        return tino.machine "guard" { body = {}, senses = { foe = { kind = %q }, any = {} }, tino.state "a" {} }
      ]]):format(kind),
    }
    local status, output = shell.tino("check", folder .. "/" .. file)
    return { status, output:match "mind.lua:.*" }
  end
  local finding = "mind.lua:3: the sense 'foe' looks for 'theif', which is no behaviour; did you mean 'thief'?\n"
  lu.assertEquals(check("theif", "game.lua"), { 1, finding })
  lu.assertEquals(check("thief", "game.lua"), { 0 })
  lu.assertEquals(check("minotaur", "game.lua"), { 0 }) -- a hook may require it later
  lu.assertEquals(check("theif", "mind.lua"), { 0 }) -- it may be in another file
end

function tests.test_a_description_lists_the_senses()
  local senses = { foe = { kind = "thief", range = "sight", every = 0.5 }, any = {} }
  local guard = tino.machine "guard" { body = {}, consts = { sight = 4 }, senses = senses, tino.state "a" {} }
  local wanted = { { name = "any" }, { name = "foe", kind = "thief", range = "sight", every = 0.5 } }
  lu.assertEquals(guard:describe().senses, wanted)
  lu.assertEquals(guard:variant "keen" { consts = { sight = 9 } }:describe().senses, wanted)
end

function tests.test_a_broken_file_does_not_stop_the_others()
  local folder = shell.folder { ["bad.lua"] = "\nerror 'no'", ["mind.lua"] = FLAWED }
  local status, output = shell.tino("check", folder .. "/bad.lua", folder .. "/none.lua", folder .. "/mind.lua")
  lu.assertEquals(status, 1)
  for _, part in ipairs { "bad.lua:2: no", "none.lua", "mind.lua:7: " } do
    lu.assertStrContains(output, part)
  end
  lu.assertEquals(shell.tino "check", 2)
  lu.assertEquals(shell.tino("check", "--budget", "lots", folder .. "/mind.lua"), 2)
end

function tests.test_the_ready_behaviours_and_samples_are_clean()
  local status, output = shell.run(shell.quote(shell.program) .. " check behaviours/*.lua samples/*.lua")
  lu.assertEquals(status, 0, output)
end

function tests.test_graph_chooses_a_behaviour_and_prints_nothing_else()
  local folder = shell.folder { ["mind.lua"] = FLAWED, ["two.lua"] = "require 'mind' require 'c'", ["c.lua"] = CLEAN }
  local _, output = shell.run(("%s graph %s/mind.lua 2>/dev/null"):format(shell.quote(shell.program), folder))
  lu.assertStrMatches(output, '^digraph {.*label="flawed".*when x < 5.*}\n$')
  lu.assertStrContains(select(2, shell.tino("graph", folder .. "/two.lua")), "--behaviour: flawed, tight, clean")
  _, output = shell.tino("graph", folder .. "/two.lua", "--behaviour", "tight", "--format", "mermaid")
  lu.assertStrContains(output, 'flowchart TB\n  subgraph n1["tight"]')
  lu.assertEquals(shell.tino("graph", folder .. "/mind.lua", "--format", "png"), 2)
end

local AWKWARD = 'say "hi" <b>&amp; \\N] end'

local function awkward_machine()
  return tino.machine(AWKWARD) {
    vars = { s = "" },
    tino.on("reset", "inner"),
    tino.parallel "both" {
      tino.on("again", "both"),
      tino.state "left" { tino.on("in", "inner"), tino.state "inner" { tino.on("out", "left") } },
      tino.state(AWKWARD) { tino.when([[s == '"|<i>']], "inner") },
    },
  }
end

function tests.test_graphviz_draws_names_as_text_with_no_warning()
  lu.skipIf(shell.run "command -v dot" ~= 0, "Graphviz is not installed")
  local path = shell.folder() .. "/graph.dot"
  assert(files.write(path, tino.graph(awkward_machine())))
  local status, svg = shell.run("dot -Tsvg " .. path)
  lu.assertEquals(status, 0)
  lu.assertStrMatches(svg, "^<%?xml.*")
  lu.assertNotStrContains(svg, "Warning")
  lu.assertStrContains(svg, ">say &quot;hi&quot; &lt;b&gt;&amp;amp; \\N] end<")
  lu.assertStrContains(svg, "cluster_n3")
end

function tests.test_mermaid_keeps_names_as_text()
  local text = tino.graph(awkward_machine(), "mermaid")
  lu.assertStrContains(text, '("say #34;hi#34; #60;b#62;#38;amp#59; #92;N#93; end")')
  lu.assertStrContains(text, 'n3_any -->|"on in"| n4')
  lu.assertErrorMsgContains("did you mean 'mermaid'", tino.graph, awkward_machine(), "mermid")
end

return tests
