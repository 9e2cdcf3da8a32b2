-- The ways through a tree, each boiled down to one test for each attribute.

local paths = {}

---What a path asks of one attribute. It passes the values in `only`; or else those that are not in `except`, are above
---`above` and are at most `at_most`.
---@class tino.learn.PathTest
---@field attribute string
---@field only tino.learn.Datum[]?
---@field except tino.learn.Datum[]?
---@field above number?
---@field at_most number?

---@class tino.learn.LeafPath
---@field tests tino.learn.PathTest[] in the order in which the tree first asks
---@field label tino.learn.Datum

---@param values tino.learn.Datum[]?
---@return table<tino.learn.Datum, true>
local function set_of(values)
  local set = {}
  for _, value in ipairs(values or {}) do
    set[value] = true
  end
  return set
end

---@param list any[]
---@param more any[]?
local function append(list, more)
  for _, item in ipairs(more or {}) do
    list[#list + 1] = item
  end
  return list
end

---@param value tino.learn.Datum
---@param test tino.learn.PathTest
---@return boolean
local function within_bounds(value, test)
  if not (test.above or test.at_most) then
    return true
  end
  return type(value) == "number" and (not test.above or value > test.above) and value <= (test.at_most or math.huge)
end

---@param pick fun(a: number, b: number): number
---@param a number?
---@param b number?
---@return number?
local function tighter(pick, a, b)
  return a and b and pick(a, b) or a or b
end

---The test that passes what both pass, or nil if that is nothing.
---@param old tino.learn.PathTest
---@param new tino.learn.PathTest
---@return tino.learn.PathTest?
local function both(old, new)
  local test = {
    attribute = new.attribute,
    above = tighter(math.max, old.above, new.above),
    at_most = tighter(math.min, old.at_most, new.at_most),
  }
  local excluded, except = set_of(old.except), append({}, old.except)
  for _, value in ipairs(new.except or {}) do
    if not excluded[value] then
      excluded[value], except[#except + 1] = true, value
    end
  end
  if not (old.only or new.only) then
    test.except = except
    return not (test.above and test.at_most and test.above >= test.at_most) and test or nil
  end
  local allowed, only = old.only and set_of(old.only), {}
  for _, value in ipairs(new.only or old.only or {}) do
    if not excluded[value] and (not allowed or allowed[value]) and within_bounds(value, test) then
      only[#only + 1] = value
    end
  end
  return #only > 0 and { attribute = new.attribute, only = only } or nil
end

---A path's tests with one more, or nil if nothing can pass them all.
---@param tests tino.learn.PathTest[]
---@param new tino.learn.PathTest
---@return tino.learn.PathTest[]?
local function narrowed(tests, new)
  local place = 1
  while tests[place] and tests[place].attribute ~= new.attribute do
    place = place + 1
  end
  local result = append({}, tests)
  result[place] = both(tests[place] or { attribute = new.attribute }, new)
  return result[place] and result or nil
end

---The ways out of a split. Each leads on to a `child`, or ends in a `label`.
---@param node tino.learn.TreeNode
---@return { test: tino.learn.PathTest, child: tino.learn.TreeNode?, label: tino.learn.Datum? }[]
local function exits(node)
  local attribute = node.attribute
  if node.threshold then
    return {
      { test = { attribute = attribute, at_most = node.threshold }, child = node.children[1] },
      { test = { attribute = attribute, above = node.threshold }, child = node.children[2] },
    }
  end
  -- Leaves of one label share a way. Those of the node's own label go with the values that have no branch.
  local ways, by_outcome, listed = {}, {}, {}
  for _, child in ipairs(node.children) do
    if child.attribute or child.label ~= node.label then
      local outcome = child.attribute and child or child.label
      if not by_outcome[outcome] then
        by_outcome[outcome] = { test = { attribute = attribute, only = {} }, child = child }
        ways[#ways + 1] = by_outcome[outcome]
      end
      append(by_outcome[outcome].test.only, child.values)
      append(listed, child.values)
    end
  end
  local rest = { attribute = attribute, except = listed }
  if type(node.children[1].values[1]) == "boolean" then
    rest.only = { false, true }
  end
  ways[#ways + 1] = { test = rest, label = node.label }
  return ways
end

---Paths that no example can share, and that between them take every example that has all its values.
---@param list tino.learn.TreeNode[]
---@return tino.learn.LeafPath[]
function paths.through(list)
  local found, tests_at = {}, { [list[1]] = {} }
  for _, node in ipairs(list) do
    local tests = tests_at[node]
    tests_at[node] = nil
    if tests and not node.attribute then
      found[#found + 1] = { tests = tests, label = node.label }
    elseif tests then
      for _, way in ipairs(exits(node)) do
        local further = narrowed(tests, way.test)
        if way.child then
          tests_at[way.child] = further
        elseif further then
          found[#found + 1] = { tests = further, label = way.label }
        end
      end
    end
  end
  return found
end

return paths
