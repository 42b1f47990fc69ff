#!lua
-- Gives a shopper credit from the shop.
-- Arguments: shopper, amount, operation id
-- Outcome: ok(their balance), also when repeated
-- @include credit

local shopper, amount, op = ARGV[1], tonumber(ARGV[2]), ARGV[3]
if redis.call('SET', key.operation('admin', op), 1, 'NX', 'EX', 900) then
  move_credit(amount, SHOP, wallet(shopper), 'gift')
end
return ok(balance(wallet(shopper)))
