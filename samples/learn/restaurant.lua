-- Should we wait for a table? A tree written by hand.
--   build/tino run samples/learn/restaurant.lua
-- It is Figure 7 of C. T. Pozzer's notes on game AI, after Russell and Norvig's "Artificial Intelligence".

local learn = require("tino").learn

local function ask(attribute, if_so, if_not)
  return { attribute = attribute, branches = { [true] = if_so, [false] = if_not } }
end

local when_full = {
  attribute = "minutes",
  branches = {
    ["0-10"] = "wait",
    ["10-30"] = ask("hungry", ask("alternative", ask("raining", "wait", "leave"), "wait"), "wait"),
    ["30-60"] = ask(
      "alternative",
      ask("weekend", "wait", "leave"),
      ask("reservation", "wait", ask("bar", "wait", "leave"))
    ),
    [">60"] = "leave",
  },
}

local tree = learn.from_table(
  { attribute = "patrons", branches = { none = "leave", some = "wait", full = when_full } },
  { target = "choice" }
)

print(tree)
print()
print(tree:explain({ patrons = "some" }).text)
print(tree:explain({ patrons = "full", minutes = "10-30", hungry = true, alternative = true, raining = false }).text)
