#!lua
-- Stores products' descriptions, and lists each under its tags if it is published. New ones get their places in order.
-- Keys: the index, published handles by age and as a set, the root of the tags' sets, then each description
-- Arguments: places in a section, then for each product its description and its entry in the index, as JSON
-- Outcome: ok

local index, newest, published, tags = unpack(KEYS)
local section_size = ARGV[1]

local function change_tags(command, names, place)
  for _, name in ipairs(names or {}) do
    redis.call(command, tags .. math.floor(place / section_size) .. ':' .. name, place)
  end
end

for i = 1, #KEYS - 4 do
  local description, entry = ARGV[2 * i], cjson.decode(ARGV[2 * i + 1])
  local earlier = cjson.decode(redis.call('HGET', index, entry.handle) or '{}')
  entry.place = earlier.place or redis.call('HLEN', index) + 1

  change_tags('SREM', earlier.tags, entry.place)
  if entry.status == 'published' then
    change_tags('SADD', entry.tags, entry.place)
    redis.call('ZADD', newest, entry.place, entry.handle)
    redis.call('SADD', published, entry.handle)
  else
    redis.call('ZREM', newest, entry.handle)
    redis.call('SREM', published, entry.handle)
  end

  entry.skus, entry.tags = list(entry.skus), list(entry.tags)
  redis.call('SET', KEYS[4 + i], description)
  redis.call('HSET', index, entry.handle, cjson.encode(entry))
end
return ok(nil)
