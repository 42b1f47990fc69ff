#!lua
-- Changes settings.
-- Arguments: the change as JSON, where null keeps a setting
-- Outcomes: ok; forbidden, for another currency once there are orders or credit in this one
-- @include events

local change = cjson.decode(ARGV[1])

local new_currency = change.currency ~= cjson.null
  and change.currency ~= redis.call('HGET', key.settings(), 'currency')
if new_currency and redis.call('EXISTS', key.order_count(), key.credit()) > 0 then
  return refuse('forbidden', 'currency')
end

local has_changed = false
for name, value in pairs(change) do
  if value ~= cjson.null and tostring(value) ~= redis.call('HGET', key.settings(), name) then
    redis.call('HSET', key.settings(), name, value)
    has_changed = true
  end
end
if has_changed then
  announce('settings.changed')
end
return ok(nil)
