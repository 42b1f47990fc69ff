-- Makes a hold of some of a sale's units.
-- @include lifecycle

-- `lot` has passed `is_offered`. `request` has the quantity, and the id and the secret that the order is to have.
local function hold_units(sale, shopper, lot, request, seconds)
  local line = { variant = lot.variant, quantity = request.quantity, price = lot.price, tax = lot.tax or nil, label = cjson.decode(lot.label) }
  local order = new_order(request.order, request.secret, shopper, { line })
  order.sale, order.expires_at, order.is_online_only = sale.id, now + seconds * 1000, sale.pay == 'online' or nil

  redis.call('HSET', key.sale_claims(sale.id), shopper, order.id)
  redis.call('ZADD', key.deadlines(), 'LT', order.expires_at, sale.id)
  redis.call('ZADD', key.shopper_sales(shopper), now, sale.id)
  transition(order, 'held', 'shopper', sale)
  return order
end
