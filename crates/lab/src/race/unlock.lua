#!lua flags=allow-oom
-- Releases a lock only if it is still the caller's: it may have lapsed, and be someone else's now.
-- Keys: the lock
-- Arguments: the caller's token

local lock, token = KEYS[1], ARGV[1]

if redis.call('GET', lock) == token then
  redis.call('DEL', lock)
end
