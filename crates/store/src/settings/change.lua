#!lua flags=allow-oom
-- Changes settings.
-- Arguments: the change as JSON, where null keeps a setting; the revision that the caller knows of,
--   how many more decimals the new currency has, the highest price allowed
-- Outcomes: ok; forbidden, for another currency once there are orders or credit in this one, or if
--   a price would not fit it
-- @include rescale

local change, known_revision = cjson.decode(ARGV[1]), ARGV[2]
local shift, max_price = tonumber(ARGV[3]), tonumber(ARGV[4])

local currency, revision = unpack(redis.call('HMGET', key.settings(), 'currency', 'revision'))
if (revision or '0') ~= known_revision then
  return { 'old_settings', 'null' }
elseif change.currency ~= cjson.null and change.currency ~= currency then
  local refusal = redis.call('EXISTS', key.order_count(), key.credit()) > 0 and refuse('forbidden', 'currency')
    or shift ~= 0 and rescale(change, shift, max_price)
  if refusal then
    return refusal
  end
end

local has_changed = false
for name, value in pairs(change) do
  if value ~= cjson.null and tostring(value) ~= redis.call('HGET', key.settings(), name) then
    redis.call('HSET', key.settings(), name, tostring(value))
    has_changed = true
  end
end
if has_changed then
  redis.call('HSET', key.settings(), 'revision', announce('settings.changed'))
end
return ok(nil)
