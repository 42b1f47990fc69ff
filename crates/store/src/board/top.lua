#!lua flags=allow-oom
-- Reads the top of a board. Boards are never trimmed, or a newcomer could not climb onto one.
-- Keys: the board, then for a week the seven days to build it from
-- Arguments: how many rows
-- Outcome: ok(handle to score)

local board, rows = KEYS[1], tonumber(ARGV[1])

if #KEYS > 1 and redis.call('EXISTS', board) == 0 then
  redis.call('ZUNIONSTORE', board, #KEYS - 1, unpack(KEYS, 2))
  redis.call('EXPIRE', board, 2 * 24 * 3600)
end

local top, scores, tied = redis.call('ZRANGE', board, 0, rows - 1, 'REV', 'WITHSCORES'), {}, 0
local lowest = top[#top]
for i = 1, #top, 2 do
  if top[i + 1] == lowest then
    tied = tied + 1
  else
    scores[top[i]] = tonumber(top[i + 1])
  end
end

-- REV lists equal scores from z to a. Where the cut falls within a tie, take them from a instead.
if lowest then
  for _, handle in ipairs(redis.call('ZRANGE', board, lowest, lowest, 'BYSCORE', 'LIMIT', 0, tied)) do
    scores[handle] = tonumber(lowest)
  end
end
return ok(scores)
