#!lua flags=no-writes
-- Reads an order for its owner, or for whoever has its secret.
-- Arguments: shopper, order, secret
-- Outcomes: ok(order, own); not_found, which is also what anyone else is told
-- @include order

local shopper, id, secret = unpack(ARGV)

local order = load_order(id)
if not order or (order.shopper ~= shopper and order.key ~= secret) then
  return refuse('not_found', 'order')
end
return ok({ order = order, own = order.shopper == shopper })
