local tries = KEYS[1]
local most, window_ms = tonumber(ARGV[1]), tonumber(ARGV[2])
local now, name = tonumber(ARGV[3]), ARGV[4]

-- A refused try is not stored, so it cannot keep a later one out.
redis.call('ZREMRANGEBYSCORE', tries, '-inf', now - window_ms)
if redis.call('ZCARD', tries) >= most then
  return 0
end
redis.call('ZADD', tries, now, name)
redis.call('PEXPIRE', tries, window_ms)
return 1
