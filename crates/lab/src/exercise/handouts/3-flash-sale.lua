-- Flash sale
-- Sell one unit to each buyer until none is left. The sale keeps selling out with fewer winners
-- than it had units. Make sure that a refusal changes nothing.
--   KEYS[1]  string: how many units are left
--   KEYS[2]  set: who has won
--   KEYS[3]  list: who has won, in order
--   ARGV[1]  the buyer
--   Returns  'won'; 'repeat' if this buyer has already won; otherwise 'sold_out'
--
-- 秒杀
-- 每人限购一件，售完为止。可是每次售罄时，抢到的人数都比库存少。请确保被拒绝的请求不改变任何数据。
--   KEYS[1]  字符串：剩余库存
--   KEYS[2]  集合：已抢到的人
--   KEYS[3]  列表：已抢到的人，按先后排列
--   ARGV[1]  买家
--   返回     抢到返回 'won'；此人已经抢到过返回 'repeat'；否则返回 'sold_out'

local stock, buyers, winners = KEYS[1], KEYS[2], KEYS[3]
local buyer = ARGV[1]

local left = redis.call('DECR', stock)
if redis.call('SISMEMBER', buyers, buyer) == 1 then
  return 'repeat'
end
if left < 0 then
  return 'sold_out'
end
redis.call('SADD', buyers, buyer)
redis.call('RPUSH', winners, buyer)
return 'won'
