-- Makes one try against each kind of limit, at the same moment.
-- Keys: the cooldown, the fixed window, the sliding window
-- Arguments: the most tries in a window, its length in milliseconds
-- Outcome: the time, and 1 or 0 for whether each let the try in

local max, window_ms = tonumber(ARGV[1]), tonumber(ARGV[2])

local function admits(limit)
  return over_limits(cjson.encode({ limit })) and 0 or 1
end

return { now, {
  -- A cooldown counts to one, so it gets the same rate from a shorter wait.
  admits({ kind = 'cooldown', key = KEYS[1], window_ms = window_ms / max }),
  admits({ kind = 'fixed', key = KEYS[2], max = max, window_ms = window_ms }),
  admits({ kind = 'sliding', key = KEYS[3], max = max, window_ms = window_ms }),
} }
