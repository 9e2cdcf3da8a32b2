-- tino check: the mistakes that can be proved in some files' behaviours.

local core = require "tino.core"
local definitions = require "tino.host.definitions"
local scenario = require "tino.scenario"
local tino = require "tino"

---Senses that look for a kind that a scenario lacks. A hook may yet require it, so only a likely slip counts.
---@param behaviour tino.Behaviour
---@param all tino.Behaviour[] the scenario's
---@return { file: string, line: integer, message: string }[]
local function misspelt_kinds(behaviour, all)
  local names, is_defined, findings = {}, {}, {}
  for i, other in ipairs(all) do
    names[i], is_defined[other.name] = other.name, true
  end
  for _, sense in ipairs(behaviour.base and {} or behaviour:describe().senses) do
    local hint = sense.kind and not is_defined[sense.kind] and core.hint(sense.kind, names)
    if hint and hint:find "did you mean" then
      local message = ("the sense '%s' looks for '%s', which is no behaviour%s"):format(sense.name, sense.kind, hint)
      findings[#findings + 1] = { file = behaviour.file, line = behaviour.line, message = message }
    end
  end
  return findings
end

---A variant repeats most findings of its base, and files share modules, so each is printed once.
---@param behaviour tino.Behaviour
---@param findings { file: string, line: integer, message: string }[]
---@param printed table<string, true>
local function print_findings(behaviour, findings, printed)
  for _, finding in ipairs(findings) do
    local line = ("%s:%d: %s"):format((finding.file:gsub("^%./", "")), finding.line, finding.message)
    if not printed[line] then
      printed[line] = true
      io.stdout:write(line, behaviour.base and (", in the variant '%s'"):format(behaviour.name) or "", "\n")
    end
  end
end

---@param text string
---@return integer? budget
---@return string? problem
local function to_budget(text)
  local number = tonumber(text)
  if number and number >= 1 and number < 2 ^ 53 then
    return math.floor(number)
  end
  return nil, ("--budget must be a number from 1 to below 2^53, got '%s'"):format(text)
end

---@type tino.Command
return {
  summary = "Find rules that never fire, states that nothing reaches, and loops.",
  declare = function(command)
    command:argument("files", "Files of behaviours, or scenarios."):args "+"
    command:flag("--trust-hooks", "Assume that no hook writes a variable or calls go, and so find more.")
    command:option("--budget", "Steps of work for each behaviour, such as 4e9."):argname("<n>"):convert(to_budget)
  end,
  run = function(args)
    local options = { trust_hooks = args.trust_hooks, budget = args.budget }
    local printed, all_loaded = {}, true
    for _, path in ipairs(args.files) do
      local behaviours, result = definitions.load(path)
      if not behaviours then
        all_loaded = false
        io.stderr:write("tino: ", tostring(result), "\n")
      elseif #behaviours == 0 then
        io.stderr:write("tino: ", path, " defines no behaviour, so it has nothing to check\n")
      end
      for _, behaviour in ipairs(behaviours or {}) do
        print_findings(behaviour, tino.check(behaviour, options), printed)
        if scenario.is(result) then
          print_findings(behaviour, misspelt_kinds(behaviour, behaviours or {}), printed)
        end
      end
    end
    return all_loaded and next(printed) == nil
  end,
}
