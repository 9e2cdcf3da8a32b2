-- A world with something of all that a save holds. tests/formats/save-1.bin was made from it, so it may not change.

local tino = require "tino"
local state, on, when, after = tino.state, tino.on, tino.when, tino.after

local scene = {}

local Vector, Sealed = {}, {}

local function greet() end

scene.SAVING = {
  known = { Vector = Vector, greet = greet },
  encode = function(value)
    return value.inside
  end,
}
scene.RESTORING = {
  known = scene.SAVING.known,
  decode = function(plain)
    return setmetatable({ inside = plain }, Sealed)
  end,
  on_error = function() end,
}

local function hurt(self, blow)
  self.energy = self.energy - blow.damage
end

local function guard()
  return tino.machine "guard" {
    body = { speed = 0.5 },
    senses = { friend = { range = 6, every = 2 } },
    vars = { energy = 100, mood = "calm", brave = true, boss = tino.ref },
    consts = { patience = 3, motto = "hold" },
    on("hit", hurt),
    on("break", function(self)
      assert(self.brave == false, "bang")
    end),
    when("energy < 95", { action = greet }),
    tino.parallel "duty" {
      on("alarm", "hiding"),
      state "legs" {
        tino.history "before" { deep = true },
        state "standing" { after("patience", "pacing") },
        state "pacing" {
          drift = { energy = -0.25 },
          when("world.alert", { held = 40, to = "standing" }),
        },
      },
      state "eyes" { tino.every(7, { action = greet }), after(5000, { action = greet }) },
    },
    state "hiding" { after(9, "before") },
  }
end

local function newer_guard()
  return tino.machine "guard" {
    body = { speed = 0.5 },
    vars = { energy = 100, mood = 0, boss = tino.ref },
    consts = { patience = 5, motto = "hold" },
    on("hit", hurt),
    state "standing" { after("patience", "marching") },
    state "marching" { was = "pacing", after(4, "standing") },
  }
end

local function hero(newer)
  return tino.stack "hero" {
    vars = { strength = 0 },
    idle = { "rest" },
    tino.action "quest" { tino.needs("strength >= 30", "train"), after(newer and 8 or 20, "rest") },
    tino.action "train" {
      run = function(self, plan)
        self.mem.plan = plan
        self:wait(100)
        self.strength = 30
      end,
      state "lift" { after(2, "drop") },
      state "drop" { after(2, "lift") },
    },
    tino.action "rest" {
      update = function()
        return true
      end,
    },
  }
end

local function sentry(newer)
  return tino.rules "sentry" {
    vars = { noise = 0 },
    tino.rule "shout" { when = "noise > 2", once = true },
    tino.rule "look" { when = "noise > 0", cooldown = newer and 10 or 25 },
    tino.rule "doze" {},
  }
end

---The guard, the captain, the hero and the sentry; in their `newer` form, each has been edited.
function scene.behaviours(newer)
  local base = newer and newer_guard() or guard()
  return { base, base:variant "captain" { vars = { energy = newer and 300 or 200 } }, hero(newer), sentry(newer) }
end

local function fill_mem(world, fallen)
  local shared = { "shared" }
  local rows = { { sky = "clear", go = "yes" }, { sky = "grey", go = "no" } }
  local learner = tino.learn.learner { attributes = { "sky" } }
  learner:observe(rows[2], "no")
  local mem =
    { shared, shared, [true] = -0.5, [2.5] = math.huge, [fallen] = "fell", bytes = "\0\r\n\255", big = 2 ^ 40 }
  mem.itself, mem.world, mem.grid, mem.small = mem, world, world.grid, tino.path.grid(3, 2, { moves = 4 })
  mem.tree, mem.learner = tino.learn.id3(rows, { target = "go" }), learner
  mem.greet, mem.vector, mem.sealed = greet, setmetatable({ x = 1 }, Vector), setmetatable({ inside = shared }, Sealed)
  world.mem = mem
end

---The world, a few steps into its run.
function scene.world()
  local behaviours = scene.behaviours()
  local vars = { alert = true, leader = tino.ref, weather = "dry" }
  local world = tino.world { seed = 7, rate = 1, vars = vars, on_error = scene.RESTORING.on_error }
  world.grid = assert(tino.path.parse("..........\n..####....\n..........\n..........", { blocked = "#" }))
  world.grid:set(8, 1, 2.5)
  local agents = {}
  for i, kind in ipairs { 1, 2, 3, 4, 1, 1 } do
    agents[i] = world:spawn(behaviours[kind], kind <= 2 and { x = i, y = 3 } or nil)
  end
  local walker, captain, trainee, watcher, broken, fallen = (table.unpack or unpack)(agents)
  walker.boss, world.leader, fallen.mem.last_words = captain, captain, "ouch"
  world:tune("guard", { motto = "charge" })
  trainee:push "rest"
  trainee:add_goal("quest", { reward = 5 })
  trainee:add_goal("rest", "later")
  broken:call "break"
  broken:send("hit", { damage = 1 })
  for _, noise in ipairs { 3, 1, 0, 0, 0 } do
    watcher.noise = noise
    world:step()
  end
  captain:call "alarm"
  broken:call("hit", { damage = 2 })
  walker:send("hit", { damage = 10 }, { delay = 3, from = fallen })
  world:broadcast("hit", { damage = 20 }, { delay = 4, at = captain, radius = 1.5 })
  world:broadcast("alarm", nil, { delay = 2000, kind = "guard" })
  fallen:despawn()
  fill_mem(world, fallen)
  walker.mem.post = { x = 4, y = 0 }
  assert(walker:move_to(walker.mem.post))
  assert(captain:move_to(walker, { within = 0.5 }))
  world:step()
  world.grid:set(1, 1, false)
  return world, behaviours
end

return scene
