-- Where consumer groups are in the event stream.

-- For each group, where to read from to meet the first event that it has not finished with.
local function unfinished_from()
  local from = {}
  for _, flat in ipairs(redis.call('EXISTS', key.events()) == 1 and redis.call('XINFO', 'GROUPS', key.events()) or {}) do
    local group = {}
    for i = 1, #flat, 2 do
      group[flat[i]] = flat[i + 1]
    end
    local first_pending = redis.call('XPENDING', key.events(), group.name)[2]
    from[group.name] = first_pending or '(' .. group['last-delivered-id']
  end
  return from
end
