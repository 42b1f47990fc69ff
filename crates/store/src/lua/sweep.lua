-- Lets a sweep go past what it cannot handle. Left where it was, that would stay the most overdue
-- for ever, and nothing behind it would be swept.
-- @include clock

local RETRY_AFTER_MS = 10000

-- Calls `sweep` with the most overdue member of a sorted set of deadlines.
-- Answers with the time, whether there was one, and the error if it had to be put off.
local function sweep_next(deadlines, sweep)
  local due = redis.call('ZRANGE', deadlines, '-inf', now, 'BYSCORE', 'LIMIT', 0, 1)[1]
  if not due then
    return ok({ now = now, was_due = false })
  end
  local worked, failure = pcall(sweep, due)
  if not worked then
    redis.call('ZADD', deadlines, now + RETRY_AFTER_MS, due)
    failure = due .. ': ' .. tostring(type(failure) == 'table' and failure.err or failure)
  end
  return ok({ now = now, was_due = true, failure = not worked and failure or nil })
end
