#!lua
-- Sells one unit, if there is one.
-- Keys: the stock, the winners
-- Arguments: the buyer, how many seconds to keep the winners
-- Outcomes: 1 for a win; 0 when sold out

local stock, winners = KEYS[1], KEYS[2]
local buyer, keep_seconds = ARGV[1], ARGV[2]

if tonumber(redis.call('GET', stock)) == 0 then
  return 0
end
redis.call('DECR', stock)
redis.call('RPUSH', winners, buyer)
redis.call('EXPIRE', winners, keep_seconds)
return 1
