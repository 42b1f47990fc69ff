-- Three kinds of rate limit. Each says how long a try would have to wait, and counts one that is
-- let in. A refused try is never counted, so whoever waits as long as they were told gets in.
-- @include clock

local KINDS = { cooldown = {}, fixed = {}, sliding = {} }

-- Once in a while: the key exists for as long as the answer is no.
function KINDS.cooldown.wait_ms(limit)
  return redis.call('PTTL', limit.key)
end
function KINDS.cooldown.count(limit)
  redis.call('SET', limit.key, 1, 'NX', 'PX', limit.window_ms)
end

-- So many in a window that starts at the first of them. Later ones must not renew the expiry.
function KINDS.fixed.wait_ms(limit)
  local is_full = tonumber(redis.call('GET', limit.key) or 0) >= limit.max
  return is_full and redis.call('PTTL', limit.key) or -1
end
function KINDS.fixed.count(limit)
  if redis.call('INCR', limit.key) == 1 then
    redis.call('PEXPIRE', limit.key, limit.window_ms)
  end
end

-- So many in any interval. There is room once the oldest of the last `max` is a window old.
function KINDS.sliding.wait_ms(limit)
  local oldest = redis.call('ZRANGE', limit.key, -limit.max, -limit.max, 'WITHSCORES')[2]
  return oldest and oldest + limit.window_ms - now - 1 or -1
end
function KINDS.sliding.count(limit)
  redis.call('ZREMRANGEBYSCORE', limit.key, '-inf', now - limit.window_ms)
  redis.call('ZADD', limit.key, now, now .. ':' .. redis.call('ZCARD', limit.key))
  redis.call('PEXPIRE', limit.key, limit.window_ms)
end

-- Counts a try against all of some limits, or else returns a refusal and counts it against none.
-- So someone stopped by their own limit uses up nothing that they share with their neighbours.
local function over_limits(json)
  local limits, longest = cjson.decode(json), -1
  for _, limit in ipairs(limits) do
    longest = math.max(longest, KINDS[limit.kind].wait_ms(limit))
  end
  if longest >= 0 then
    return { 'rate_limited', cjson.encode({ wait_ms = longest + 1 }) }
  end
  for _, limit in ipairs(limits) do
    KINDS[limit.kind].count(limit)
  end
end
