#!lua flags=allow-oom
-- Moves the clock's offset into the settings, where a script reads it along with the format.
-- A hash takes its place. Format 1's order, stock and credit scripts all begin with a GET of that
-- key, so they now fail before they write.
-- Outcome: ok(nil)

local old_key = KEYS[1] .. 'clock-offset'

if redis.call('TYPE', old_key).ok ~= 'hash' then
  redis.call('HSET', key.settings(), 'clock_offset', redis.call('GET', old_key) or 0)
  redis.call('DEL', old_key)
  redis.call('HSET', old_key, 'purpose', 'stops format 1 servers')
end
return ok(nil)
