#!lua
-- Stores a product's description, and lists the product if it is new.
-- Keys: the description, the list of handles
-- Arguments: handle, the description as JSON
-- Outcome: ok

local description_key, newest = unpack(KEYS)
local handle, description = unpack(ARGV)

redis.call('SET', description_key, description)
redis.call('ZADD', newest, 'NX', redis.call('ZCARD', newest) + 1, handle)
return ok(nil)
