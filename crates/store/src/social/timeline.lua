#!lua flags=no-writes
-- Gathers what a shopper's follows did lately. It is gathered when read, not copied to each
-- follower when done, so a like costs the same with a million followers, and unfollowing is exact.
-- Arguments: shopper, how many of the most lately active to ask
-- Outcome: ok(activities)

local active = redis.call('ZINTER', 2, key.following(ARGV[1]), key.actors(), 'WEIGHTS', 0, -1)
local activities = {}
for i = 1, math.min(#active, ARGV[2]) do
  for _, json in ipairs(redis.call('LRANGE', key.activities(active[i]), 0, -1)) do
    local activity = cjson.decode(json)
    activity.who = active[i]
    -- Whom they followed may have deleted their account since.
    if activity.kind ~= 'followed' or redis.call('SISMEMBER', key.following(activity.who), activity.object) == 1 then
      table.insert(activities, activity)
    end
  end
end
return ok(list(activities))
