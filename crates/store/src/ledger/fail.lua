#!lua flags=allow-oom
-- Counts a failure to write an order to the ledger, and parks it at the third.
-- Arguments: order, the error
-- Outcome: ok(whether it was parked)

local order, error = unpack(ARGV)

if redis.call('HINCRBY', key.ledger_failures(), order, 1) < 3 then
  return ok(false)
end
redis.call('HDEL', key.ledger_failures(), order)
redis.call('HSET', key.ledger_parked(), order, error)
return ok(true)
