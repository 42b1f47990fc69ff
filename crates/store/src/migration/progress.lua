#!lua flags=allow-oom
-- Raises the format, and records how far the data has followed.
-- Arguments: the lock's token, the new format, the last step that is done, the next one's cursor
-- Outcomes: ok; forbidden, if the lock has lapsed
-- @any-format

local token, format, done, cursor = unpack(ARGV)

if redis.call('GET', key.lock('import')) ~= token then
  return refuse('forbidden', 'lock')
end
redis.call('HSET', key.settings(), 'format', format, 'migrated_to', done, 'migration_cursor', cursor)
return ok(nil)
