#!lua flags=allow-oom
-- Counts the shoppers who are in any, or in all, of some bitmaps.
-- Keys: one to work in, then the bitmaps
-- Arguments: OR or AND
-- Outcome: ok(how many)

local scratch = KEYS[1]
redis.call('BITOP', ARGV[1], scratch, unpack(KEYS, 2))
local count = redis.call('BITCOUNT', scratch)
redis.call('DEL', scratch)
return ok(count)
