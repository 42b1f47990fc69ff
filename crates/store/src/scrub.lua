#!lua flags=allow-oom
-- Notes that the files are being cleaned of what was erased, or have been. One that is cut short is made again.
-- Arguments: `begin` or `end`
-- Outcome: ok

if ARGV[1] == 'begin' then
  redis.call('HSET', key.settings(), 'scrubbing', 1)
  redis.call('HDEL', key.settings(), 'erased_at')
else
  redis.call('HDEL', key.settings(), 'scrubbing')
end
return ok(nil)
