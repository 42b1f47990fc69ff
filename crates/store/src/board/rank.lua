#!lua flags=no-writes
-- Finds a member's place on a board. ZREVRANK would give equal scores different ranks, so this
-- counts the scores that are higher.
-- Keys: the board
-- Arguments: member
-- Outcome: ok(rank and score), or ok(nil) if it is not on the board

local board, member = KEYS[1], ARGV[1]

local score = redis.call('ZSCORE', board, member)
if not score then
  return ok(nil)
end
return ok({ rank = redis.call('ZCOUNT', board, '(' .. score, '+inf') + 1, score = tonumber(score) })
