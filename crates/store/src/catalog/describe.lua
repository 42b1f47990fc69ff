#!lua
-- Stores a product's description, and lists the product under its tags if it is published.
-- Keys: the description, the index, published handles by age and as a set, the root of the tags' sets
-- Arguments: handle, the description as JSON, its entry in the index as JSON, places in a section
-- Outcome: ok

local description_key, index, newest, published, tags = unpack(KEYS)
local handle, description, entry, section_size = ARGV[1], ARGV[2], cjson.decode(ARGV[3]), ARGV[4]

local earlier = cjson.decode(redis.call('HGET', index, handle) or '{}')
entry.place = earlier.place or redis.call('HLEN', index) + 1

local function change_tags(command, names)
  for _, name in ipairs(names or {}) do
    redis.call(command, tags .. math.floor(entry.place / section_size) .. ':' .. name, entry.place)
  end
end

change_tags('SREM', earlier.tags)
if entry.status == 'published' then
  change_tags('SADD', entry.tags)
  redis.call('ZADD', newest, entry.place, handle)
  redis.call('SADD', published, handle)
else
  redis.call('ZREM', newest, handle)
  redis.call('SREM', published, handle)
end

entry.skus, entry.tags = list(entry.skus), list(entry.tags)
redis.call('SET', description_key, description)
redis.call('HSET', index, handle, cjson.encode(entry))
return ok(nil)
