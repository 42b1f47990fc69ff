#!lua flags=no-writes
-- Finds people whom a shopper may know: those whom their follows follow, and then their own
-- followers and whoever was lately active. Never themselves, nor anyone they follow already.
-- Arguments: shopper
-- Outcome: ok(account to how many of the shopper's follows follow it)

local FOLLOWS_ASKED, OTHERS = 20, 10

local shopper, found = ARGV[1], {}
local following = key.following(shopper)

for _, friend in ipairs(redis.call('SRANDMEMBER', following, FOLLOWS_ASKED)) do
  for _, other in ipairs(redis.call('SDIFF', key.following(friend), following)) do
    found[other] = (found[other] or 0) + 1
  end
end
local followers = redis.call('SRANDMEMBER', key.followers(shopper), OTHERS)
for _, others in ipairs({ followers, redis.call('ZRANGE', key.actors(), 0, OTHERS - 1, 'REV') }) do
  for _, other in ipairs(others) do
    if redis.call('SISMEMBER', following, other) == 0 then
      found[other] = found[other] or 0
    end
  end
end
found[shopper] = nil
return ok(found)
