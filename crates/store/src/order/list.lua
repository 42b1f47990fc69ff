#!lua flags=no-writes
-- Reads a shopper's orders, newest first.
-- Arguments: shopper, first position, last position
-- Outcome: ok(orders)
-- @include order

local shopper, first, last = unpack(ARGV)

local orders = {}
for i, id in ipairs(redis.call('ZRANGE', key.shopper_orders(shopper), first, last, 'REV')) do
  orders[i] = load_order(id)
end
return ok(list(orders))
