#!lua flags=allow-oom
-- Records how a try at a delivery went. One that is over is kept only while it is among the latest.
-- Arguments: receiver, delivery, its status, the receiver's answer
-- Outcome: ok
-- @include clock

local RECENT = 50

local deliveries, recent, id = key.deliveries(ARGV[1]), key.recent_deliveries(ARGV[1]), ARGV[2]
local stored = redis.call('HGET', deliveries, id)
if not stored then
  return ok(nil)
end
local delivery = cjson.decode(stored)
delivery.status, delivery.answer, delivery.tries = ARGV[3], ARGV[4], delivery.tries + 1
redis.call('HSET', deliveries, id, cjson.encode(delivery))
redis.call('ZADD', recent, now, id)

for _, old in ipairs(redis.call('ZRANGE', recent, 0, -RECENT - 1)) do
  redis.call('ZREM', recent, old)
  if cjson.decode(redis.call('HGET', deliveries, old)).status ~= 'pending' then
    redis.call('HDEL', deliveries, old)
  end
end
return ok(nil)
