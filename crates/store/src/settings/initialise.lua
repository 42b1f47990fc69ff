#!lua flags=allow-oom
-- Gives a new shop its first settings. Of several servers starting at once, the first decides.
-- Arguments: format version, cookie secret, time zone, the features that are on, the hours to pay
-- Outcome: ok(all settings)
-- @any-format

local format, secret, timezone, features, hours = unpack(ARGV)

if redis.call('EXISTS', key.settings()) == 0 then
  redis.call('HSET', key.settings(),
    'format', format, 'secret', secret, 'timezone', timezone, 'currency', 'USD', 'delivery_fee', 0,
    'features', features, 'pay_within_hours', hours)
end

local fields, settings = redis.call('HGETALL', key.settings()), {}
for i = 1, #fields, 2 do
  settings[fields[i]] = fields[i + 1]
end
return ok(settings)
