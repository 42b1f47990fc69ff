#!lua
-- Sends a delivery again, with the same id.
-- Arguments: receiver, delivery
-- Outcomes: ok; not_found
-- @include clock

local receiver, id = ARGV[1], ARGV[2]
local stored = redis.call('HGET', key.deliveries(receiver), id)
if not stored then
  return refuse('not_found', 'delivery')
end
local delivery = cjson.decode(stored)
delivery.status = 'pending'
redis.call('HSET', key.deliveries(receiver), id, cjson.encode(delivery))
redis.call('ZADD', key.jobs('webhook-' .. receiver), now, id)
return ok(nil)
