local files = require "tino.files"
local headers = require "tests.support.headers"
local lu = require "luaunit"

local tests = {}

function tests.test_the_reference_lists_exactly_each_headers_functions()
  local listed, declared = {}, {}
  for name, cell in files.read("docs/c-reference.md"):gmatch "\n| %[`([%w_]+%.h)`%]%b() |[^|]+|([^\n]*)" do
    listed[name] = {}
    for word in cell:gmatch "`(tino_[%w_]+)`" do
      table.insert(listed[name], word)
    end
  end
  for _, header in ipairs(headers) do
    lu.assertNotNil(listed[header.name], header.name .. " has no row in docs/c-reference.md")
    lu.assertItemsEquals(listed[header.name], header.functions, header.name)
    declared[header.name] = listed[header.name]
  end
  lu.assertEquals(listed, declared)
end

function tests.test_every_function_and_type_has_a_comment()
  for _, header in ipairs(headers) do
    lu.assertNil(header.text:match "\n\n(TINO_API [^\n]*)" or header.text:match "\n\n(typedef [^\n]*)", header.name)
  end
end

function tests.test_the_two_forms_of_the_version_agree()
  local base = files.read "src/include/tino/base.h"
  local major, minor, patch = base:match 'TINO_VERSION "(%d+)%.(%d+)%.(%d+)'
  lu.assertEquals(tonumber(base:match "TINO_VERSION_NUMBER (%d+)"), major * 10000 + minor * 100 + patch)
end

return tests
