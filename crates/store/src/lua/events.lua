-- Numbers a change and appends it to the event stream. Returns the number.
-- @include gather

local function announce(kind, ...)
  local seq = increment(key.sequence())
  redis.call('XADD', key.events(), '*', 'v', 1, 'seq', seq, 'kind', kind, ...)
  return seq
end
