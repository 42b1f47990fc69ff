#!lua flags=no-writes
-- Counts the latest likes of the people whom a shopper follows.
-- Arguments: shopper
-- Outcome: ok(handle to how many of them like it)

local FOLLOWS_ASKED, LIKES_EACH = 100, 20

local counts = {}
for _, friend in ipairs(redis.call('SRANDMEMBER', key.following(ARGV[1]), FOLLOWS_ASKED)) do
  for _, handle in ipairs(redis.call('ZRANGE', key.likes(friend), 0, LIKES_EACH - 1, 'REV')) do
    counts[handle] = (counts[handle] or 0) + 1
  end
end
return ok(counts)
