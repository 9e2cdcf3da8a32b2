local lu = require "luaunit"
local json = require("tino.core").json

local tests = {}

local function problem_of(result, problem)
  lu.assertNil(result)
  return problem
end

function tests.test_keys_are_sorted()
  lu.assertEquals(
    json.encode { b = { 1, "two", false }, a = { z = true }, c = {} },
    '{"a":{"z":true},"b":[1,"two",false],"c":[]}'
  )
end

function tests.test_a_table_that_is_no_list_is_an_object()
  lu.assertEquals(json.encode { [1] = "a", [3] = "c" }, '{"1":"a","3":"c"}')
  lu.assertEquals(json.encode { "a", nil, "c", name = "d" }, '{"1":"a","3":"c","name":"d"}')
end

function tests.test_numbers_are_short_and_exact()
  lu.assertEquals(json.encode { 0.1, 3.0, -2.5, 1e300 }, "[0.1,3,-2.5,1e300]")
  for _, number in ipairs { 0.1 + 0.2, 1 / 3, 5e-324, 2 ^ 63, 9007199254740993, -9223372036854775807 } do
    lu.assertEquals(json.decode(json.encode(number)), number)
  end
end

function tests.test_what_is_not_finite_is_null()
  lu.assertEquals(json.encode { math.huge, -math.huge, 0 / 0 }, "[null,null,null]")
  lu.assertEquals(json.decode '{"a":null,"b":[null,2]}', { b = { [2] = 2 } })
end

function tests.test_text_survives()
  local value = { ['"key"'] = 'ação\n\0\\"</script>' }
  lu.assertEquals(json.decode(json.encode(value)), value)
end

function tests.test_a_value_with_no_form_is_named_by_its_path()
  lu.assertEquals(
    problem_of(json.encode { teams = { {}, { leader = print } } }),
    "teams[2].leader: a function has no form in JSON"
  )
  lu.assertEquals(problem_of(json.encode(print)), "a function has no form in JSON")
  lu.assertEquals(problem_of(json.encode { name = "\255" }), "name: a string is not UTF-8")
  lu.assertEquals(problem_of(json.encode { a = { [true] = 1 } }), "a: a key is neither a string nor a number")
  lu.assertStrContains(problem_of(json.encode { 1, ["1"] = 2 }), "both as a string and as a number")
end

function tests.test_a_cycle_is_refused_and_a_shared_table_is_not()
  local shared, cycle = { 1 }, {}
  cycle.again = cycle
  lu.assertEquals(json.encode { shared, shared }, "[[1],[1]]")
  lu.assertEquals(problem_of(json.encode(cycle)), "again: a table holds itself, or tables nest over 100 deep")
end

function tests.test_both_directions_nest_100_deep()
  local deepest = ("["):rep(100) .. ("]"):rep(100)
  lu.assertEquals(json.encode(json.decode(deepest)), deepest)
  lu.assertStrContains(problem_of(json.encode { (json.decode(deepest)) }), "over 100 deep")
  lu.assertStrContains(problem_of(json.decode("[" .. deepest .. "]")), "over 100 deep")
end

function tests.test_bad_text_gives_its_line()
  lu.assertStrContains(problem_of(json.decode '{\n"a": }'), "line 2: ")
  lu.assertStrContains(problem_of(json.decode '{"a":1,"a":2}'), "duplicate")
  lu.assertStrContains(problem_of(json.decode ""), "line 1: ")
end

return tests
