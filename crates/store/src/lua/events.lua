-- Numbers a change and appends it to the event stream. Returns the number.

local function announce(kind, ...)
  local seq = redis.call('INCR', key.sequence())
  redis.call('XADD', key.events(), '*', 'v', 1, 'seq', seq, 'kind', kind, ...)
  return seq
end
