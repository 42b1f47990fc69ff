#!lua
-- Adds a field to a hash that may have only so many.
-- Arguments: `receivers` or `keys`, the most, the field, its value
-- Outcomes: ok, also when it replaces one; invalid

local what, max_fields, field = ARGV[1], tonumber(ARGV[2]), ARGV[3]
local hash = what == 'receivers' and key.receivers() or key.staff_keys()
if redis.call('HEXISTS', hash, field) == 0 and redis.call('HLEN', hash) >= max_fields then
  return refuse('invalid', what, { too_many = max_fields })
end
redis.call('HSET', hash, field, ARGV[4])
return ok(nil)
