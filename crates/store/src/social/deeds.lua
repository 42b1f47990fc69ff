#!lua flags=no-writes
-- Gathers what a shopper's follows did lately. It is gathered when read, not copied to each
-- follower when done, so a like costs the same with a million followers, and unfollowing is exact.
-- Arguments: shopper, how many of the most lately active to ask
-- Outcome: ok(deeds)

local active = redis.call('ZINTER', 2, key.following(ARGV[1]), key.doers(), 'WEIGHTS', 0, -1)
local deeds = {}
for i = 1, math.min(#active, ARGV[2]) do
  for _, json in ipairs(redis.call('LRANGE', key.deeds(active[i]), 0, -1)) do
    local deed = cjson.decode(json)
    deed.who = active[i]
    -- Whom they followed may have deleted their account since.
    if deed.kind ~= 'followed' or redis.call('SISMEMBER', key.following(deed.who), deed.object) == 1 then
      table.insert(deeds, deed)
    end
  end
end
return ok(list(deeds))
