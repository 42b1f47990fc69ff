local counter = KEYS[1]
local most, window_ms = tonumber(ARGV[1]), tonumber(ARGV[2])

-- Only the try that opens the window says when it ends.
local tries = redis.call('INCR', counter)
if tries == 1 then
  redis.call('PEXPIRE', counter, window_ms)
end
return tries <= most and 1 or 0
