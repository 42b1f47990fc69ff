#!lua flags=allow-oom
-- Adds the tries that one server counted in memory to a fixed window that all servers share.
-- Arguments: the limit's name, who is counted, how many tries, how long that server's window has left
-- Outcome: ok(the tries on all servers, how long the shared window has left)

local window, tries, left_ms = key.limit(ARGV[1], ARGV[2]), ARGV[3], ARGV[4]

local total = redis.call('INCRBY', window, tries)
redis.call('PEXPIRE', window, left_ms, 'NX')
return ok({ total, redis.call('PTTL', window) })
