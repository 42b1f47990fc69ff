#!lua
-- Puts a product first in a shopper's recent views. A sorted set has no repeats to remove.
-- Keys: the recent views, the mark that this view was counted
-- Arguments: handle, now, how many to keep, how long the mark lasts in milliseconds,
--   1 if the view may be counted
-- Outcome: ok(whether the boards should count the view)

local recent, counted = unpack(KEYS)
local handle, now, keep, mark_ms, countable = unpack(ARGV)

-- A reload changes nothing, and so need not wait for the disk.
local newest, score = unpack(redis.call('ZRANGE', recent, -1, -1, 'WITHSCORES'))
if newest ~= handle then
  -- Two views in one millisecond would tie, so a score is always above the newest.
  redis.call('ZADD', recent, math.max(now, (score or 0) + 1), handle)
  redis.call('ZREMRANGEBYRANK', recent, 0, -keep - 1)
  redis.call('EXPIRE', recent, 90 * 24 * 3600)
end

return ok(countable == '1' and redis.call('SET', counted, 1, 'NX', 'PX', mark_ms) ~= false)
