#!lua
-- Marks shoppers as seen now, and forgets those seen longest ago, so that the set stays bounded.
-- Keys: shoppers by when last seen, shoppers' previous visits
-- Arguments: now, the absence that ends a visit, the most shoppers to keep, then pairs of
--   shopper and when their cookie was made
-- Outcome: ok(when the first shopper's previous visit ended, or nil)

local last_seen, last_visits = unpack(KEYS)
local now, gap_ms, most = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])

for i = 4, #ARGV, 2 do
  local shopper = ARGV[i]
  local before = redis.call('ZSCORE', last_seen, shopper) or ARGV[i + 1]
  if now - before >= gap_ms then
    redis.call('HSET', last_visits, shopper, before)
  end
  redis.call('ZADD', last_seen, 'GT', now, shopper)
end

for _, shopper in ipairs(redis.call('ZRANGE', last_seen, 0, -most - 1)) do
  redis.call('ZREM', last_seen, shopper)
  redis.call('HDEL', last_visits, shopper)
end

return ok(ARGV[4] and tonumber(redis.call('HGET', last_visits, ARGV[4])))
