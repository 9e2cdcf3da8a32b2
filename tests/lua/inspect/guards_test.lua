local Page = require "tests.support.page"
local files = require "tino.files"
local lu = require "luaunit"
local shell = require "tests.support.shell"
local tino = require "tino"
local with_program = require "tests.support.player"

local tests = {}

local function serving(test)
  Page.inspecting(tino.world { vars = { level = 1 } }, nil, test)
end

function tests.test_the_page_is_served_with_a_policy_that_keeps_it_to_itself()
  serving(function(page)
    local status, response = page:request ""
    lu.assertEquals(status, 200)
    lu.assertStrContains(response, "<title>tino</title>")
    lu.assertStrContains(response, "Content-Security-Policy: default-src 'self'")
    lu.assertStrContains(select(2, page:request "main.js"), "Content-Type: text/javascript")
  end)
end

function tests.test_every_route_needs_the_token_and_each_server_has_its_own()
  serving(function(page)
    local other = assert(tino.inspect(tino.world {}))
    local wrong = Page.new(other.address).token
    other:close()
    lu.assertEquals(#page.token, 32)
    local short = page.token:sub(1, -2)
    for _, route in ipairs { "/", "/events", "/" .. wrong .. "/", "/" .. short .. "/", "/" .. page.token .. "x/" } do
      local status, response = page:request(route)
      lu.assertEquals(status, 403, route)
      lu.assertNotStrContains(response, page.token)
    end
    lu.assertEquals(page:request("/" .. wrong .. "/commands?viewer=1", nil, "[]"), 403)
  end)
end

function tests.test_a_foreign_host_or_origin_is_refused()
  serving(function(page)
    local statuses = {
      ["Host: localhost:PORT"] = 200,
      ["Origin: http://127.0.0.1:PORT"] = 200,
      ["Host: game.invalid:PORT"] = 403,
      ["Host: 127.0.0.1:PORT.invalid"] = 403,
      ["Host:"] = 403,
      ["Origin: http://game.invalid"] = 403,
      ["Origin: http://127.0.0.1:1"] = 403,
      ["Origin: null"] = 403,
    }
    for header, status in pairs(statuses) do
      lu.assertEquals(page:request("", "-H " .. shell.quote((header:gsub("PORT", page.port)))), status, header)
    end
  end)
end

function tests.test_it_listens_on_loopback_alone()
  local sockets = io.open "/proc/net/tcp"
  lu.skipIf(not sockets, "only Linux lists its sockets so")
  serving(function(page)
    lu.assertStrContains(sockets:read "*a", (": 0100007F:%04X 00000000:0000 0A"):format(page.port))
  end)
  sockets:close()
end

function tests.test_no_file_is_served_by_its_path()
  serving(function(page)
    for _, route in ipairs { "Makefile", "../Makefile", "%2e%2e/server.c", shell.root:sub(2) .. "/Makefile" } do
      lu.assertEquals(page:request(route), 404, route)
    end
  end)
end

function tests.test_oversized_and_malformed_requests_get_a_4xx()
  serving(function(page)
    page:join()
    local route = "commands?viewer=" .. page.sections.viewer
    lu.assertEquals(page:post((" "):rep(65537)), 413)
    lu.assertEquals(page:request(route, "-H 'Transfer-Encoding: chunked'", "[]"), 411)
    lu.assertEquals(page:request(route, "-H 'Content-Length: many'", "[]"), 400)
    lu.assertEquals(page:request("", "-H 'Padding: " .. ("x"):rep(50000) .. "'"), 431)
    lu.assertEquals(page:request(("x"):rep(50000)), 414)
    lu.assertEquals(page:request(route), 405)
    lu.assertEquals(page:request("", "-X DELETE"), 405)
    lu.assertEquals(page:request("commands?viewer=99", nil, '[{"type":"step"}]'), 400)
    lu.assertEquals(page:request "", 200)
  end)
end

function tests.test_commands_that_are_malformed_are_refused_whole_with_the_reason()
  serving(function(page, inspector)
    page:join()
    local reasons = {
      ["os.exit()"] = "JSON list",
      ['["\255"]'] = "JSON list",
      [("["):rep(5000)] = "JSON list",
      ['{"type":"step"}'] = "JSON list",
      ['[{"type":"set","name":"level","text":"2"},{"type":"eval"}]'] = "Command 2: its type",
      ['[{"type":"step","code":"x"}]'] = "no field 'code'",
      ['[{"type":"speed","speed":0}]'] = "'speed' must be",
      ['[{"type":"key","key":"ArrowLeft","down":true}]'] = "'key' must be",
      ['[{"type":"choose","agent":1.5}]'] = "'agent' must be",
      ['[{"type":"list","skip":0,"rows":10000}]'] = "'rows' must be",
      ['[{"type":"pause"}]'] = "'paused' must be",
    }
    for body, reason in pairs(reasons) do
      local status, response = page:post(body)
      lu.assertEquals(status, 400, body)
      lu.assertStrContains(response, reason)
    end
    lu.assertEquals(inspector.world.level, 1)
  end)
end

function tests.test_a_busy_port_is_named_and_a_free_one_is_used()
  local scenario = { ["empty.lua"] = 'return require("tino").scenario "empty" {}' }
  local port
  serving(function(page)
    port = page.port
    local message = ("the page can't be served on port %s: it is in use; choose another, or 0 for any"):format(port)
    lu.assertEquals({ tino.inspect(tino.world {}, { port = tonumber(port) }) }, { nil, message })
    local path = shell.folder(scenario) .. "/empty.lua"
    lu.assertEquals({ shell.tino("play", path, "--port", port) }, { 1, "tino: " .. message .. "\n" })
    lu.assertEquals(shell.tino("play", path, "--port", 65536), 2)
  end)
  with_program(scenario, "play empty.lua --port " .. port, function(play)
    lu.assertEquals(Page.new(play:expect("(http://127.0.0.1:" .. port .. "/%x+/)")):request "", 200)
  end)
end

function tests.test_an_error_that_names_a_foreign_file_does_not_show_it()
  local secret = shell.folder { ["secret.lua"] = "the password" } .. "/secret.lua"
  local world = tino.world { on_error = function() end }
  local function complain(_, data)
    error(data, 0)
  end
  world:spawn(tino.machine "parrot" { tino.state "perched" { tino.on("say", complain) } })
  Page.inspecting(world, nil, function(page)
    page:join()
    page:command { type = "send", agent = 1, name = "say", data = "\n" .. secret .. ":1: oh" }
    world:step()
    page:sees("the fault", function(sections)
      return sections.agent.fault
    end)
    lu.assertNotStrContains(files.read(page.stream), "password")
  end)
end

return tests
