-- What a table holds now, so that it can be put back.

---@param map table
---@return fun() put_back
---@return table copy
return function(map)
  local saved = {}
  for key, value in next, map do
    saved[key] = value
  end
  local function put_back()
    for key in next, map do
      rawset(map, key, saved[key])
    end
    for key, value in next, saved do
      rawset(map, key, value)
    end
  end
  return put_back, saved
end
