-- The loop that rules.lua times. LuaJIT may stop compiling a loop that calls tino, so each side loads its own copy.

---The agents take decisions `first` to `last` in turn. Fills `winners` and returns the seconds taken.
return function(agents, writes, winners, first, last)
  local names, values, count, start = writes.names, writes.values, #agents, os.clock()
  for d = first, last do
    local agent, k = agents[d % count + 1], 3 * d
    agent[names[k - 2]] = values[k - 2]
    agent[names[k - 1]] = values[k - 1]
    agent[names[k]] = values[k]
    winners[d] = agent:decide()
  end
  return os.clock() - start
end
