#!lua
-- Marks shoppers as active on a day, and as new on it if they never were before. A bit's place is
-- the shopper's dense number: with a random id there, one shopper could cost 512 MB.
-- Keys: who was ever here, who was active on the day, who was new on it
-- Arguments: shopper numbers
-- Outcome: ok

local ever, active, new = unpack(KEYS)
for _, number in ipairs(ARGV) do
  redis.call('SETBIT', active, number, 1)
  if redis.call('SETBIT', ever, number, 1) == 0 then
    redis.call('SETBIT', new, number, 1)
  end
end
redis.call('EXPIRE', active, 40 * 24 * 3600, 'NX')
redis.call('EXPIRE', new, 40 * 24 * 3600, 'NX')
return ok(nil)
