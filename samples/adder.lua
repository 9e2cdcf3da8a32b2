-- A Mealy machine and a Moore machine add the same two numbers, a pair of binary digits at a time.

pcall(require, "lib.root")
local tino = require "tino"
local mealy_adder = require "behaviours.mealy_adder"
local moore_adder = require "behaviours.moore_adder"
local paint = require "samples.lib.paint"

local DIGITS = 9 -- the numbers have eight, and the last is for the carry
local SECONDS_A_DIGIT = 0.8

-- The digit that is worth 2 ^ (place - 1).
local function digit(number, place)
  return math.floor(number / 2 ^ (place - 1)) % 2
end

local function binary(number)
  local text = ""
  for place = 1, DIGITS do
    text = digit(number, place) .. text
  end
  return text
end

local function draw_digits(canvas, y, heading, text, colour)
  paint.label(canvas, 70, y, heading, paint.FAINT, 6)
  for place = 1, #text do
    paint.label(canvas, 250 - 16 * place, y, text:sub(-place, -place), colour, 10)
  end
end

local function draw_states(canvas, y, agent, names, colour)
  for i, name in ipairs(names) do
    paint.box(canvas, 160 + 54 * (i - (#names + 1) / 2), y, 48, name, agent:is(name) and colour or nil)
  end
end

local function row(text)
  return { binary = text, decimal = tonumber(text, 2) or 0 }
end

return tino.scenario "adder" {
  seed = 1,
  ticks = math.ceil(60 * SECONDS_A_DIGIT * (DIGITS + 1)),
  vars = { a = 0, b = 0, mealy = tino.ref, moore = tino.ref },

  setup = function(world)
    world.a, world.b = world:random(255), world:random(255)
    world.mealy, world.moore = world:spawn(mealy_adder), world:spawn(moore_adder)
    for place = 1, DIGITS do
      world:broadcast(digit(world.a, place) .. digit(world.b, place), nil, { delay = place * SECONDS_A_DIGIT })
    end
  end,

  draw = function(world, canvas)
    paint.stage(canvas, ("%d + %d"):format(world.a, world.b), "Mealy writes on a transition, and Moore on an entry.")
    if #world.mealy.sum > 0 then
      canvas:rect(243 - 16 * #world.mealy.sum, 12, 14, 80, paint.PANEL)
    end
    draw_digits(canvas, 22, "a", binary(world.a), paint.INK)
    draw_digits(canvas, 40, "b", binary(world.b), paint.INK)
    canvas:line({ 55, 52, 245, 52 }, { stroke = paint.FAINT, width = 0.5 })
    draw_digits(canvas, 64, "Mealy", world.mealy.sum, paint.GOLD)
    draw_digits(canvas, 82, "Moore", world.moore.sum, paint.VIOLET)
    draw_states(canvas, 122, world.mealy, { "no_carry", "carry" }, paint.GOLD)
    draw_states(canvas, 150, world.moore, { "start", "zero", "one", "zero_carry", "one_carry" }, paint.VIOLET)
  end,

  report = function(world)
    return {
      a = row(binary(world.a)),
      b = row(binary(world.b)),
      ["sum by Mealy"] = row(world.mealy.sum),
      ["sum by Moore"] = row(world.moore.sum),
    }
  end,
}
