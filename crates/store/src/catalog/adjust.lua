#!lua
-- Receives units, or writes them off.
-- Arguments: variant, signed change, reason, operation id, the most units allowed
-- Outcomes: ok(units available); not_found; forbidden, if it is not counted; invalid, for a change that stock cannot take
-- @include stock

local id, change, reason, op, most = ARGV[1], tonumber(ARGV[2]), ARGV[3], ARGV[4], tonumber(ARGV[5])

local variant = load_variant(id)
if not variant then
  return refuse('not_found', 'variant')
elseif redis.call('HEXISTS', key.variant(id), 'uncounted') == 1 then
  return refuse('forbidden', 'counted')
elseif change == 0 or redis.call('EXISTS', key.operation('admin', op)) == 1 then
  return ok(variant.available)
elseif variant.available + change < 0 then
  return refuse('invalid', 'change', { too_small = 0 - variant.available })
elseif variant.available + change > most then
  return refuse('invalid', 'change', { too_large = most - variant.available })
end

redis.call('SET', key.operation('admin', op), 1, 'EX', 900)
receive_stock(id, change, reason)
return ok(variant.available + change)
