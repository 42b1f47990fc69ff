#!lua
-- Stores a product's description, and lists the product if it is published.
-- Keys: the description, the index, the list of published handles
-- Arguments: handle, the description as JSON, its entry in the index as JSON
-- Outcome: ok

local description_key, index, newest = unpack(KEYS)
local handle, description, entry = ARGV[1], ARGV[2], cjson.decode(ARGV[3])

local earlier = redis.call('HGET', index, handle)
entry.place = earlier and cjson.decode(earlier).place or redis.call('HLEN', index) + 1
entry.skus = list(entry.skus)
redis.call('SET', description_key, description)
redis.call('HSET', index, handle, cjson.encode(entry))
if entry.status == 'published' then
  redis.call('ZADD', newest, entry.place, handle)
else
  redis.call('ZREM', newest, handle)
end
return ok(nil)
