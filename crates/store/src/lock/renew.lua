#!lua flags=allow-oom
-- Extends a lock, or with 0 releases it, only if it is still the caller's. Without that check,
-- someone whose lock had lapsed would release the next holder's.
-- Arguments: the lock's name, its token, milliseconds
-- Outcome: ok(whether it was the caller's)
-- @any-format

local lock, token, ms = key.lock(ARGV[1]), ARGV[2], ARGV[3]

return ok(redis.call('GET', lock) == token and redis.call('PEXPIRE', lock, ms) == 1)
