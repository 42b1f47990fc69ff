local stock, buyers, winners = KEYS[1], KEYS[2], KEYS[3]
local buyer = ARGV[1]

-- Every check comes before the first write, because Redis undoes nothing.
if redis.call('SISMEMBER', buyers, buyer) == 1 then
  return 'repeat'
end
if tonumber(redis.call('GET', stock)) < 1 then
  return 'sold_out'
end
redis.call('DECR', stock)
redis.call('SADD', buyers, buyer)
redis.call('RPUSH', winners, buyer)
return 'won'
