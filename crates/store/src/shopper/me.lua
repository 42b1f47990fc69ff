#!lua flags=no-writes
-- Reads what every page shows about a shopper.
-- Arguments: shopper
-- Outcome: ok(nickname, units in the cart, standings in their latest sales)
-- @include sale

local SALES_SHOWN = 20

local shopper = ARGV[1]

local cart_units = 0
for _, quantity in ipairs(redis.call('HVALS', key.cart(shopper))) do
  cart_units = cart_units + quantity
end

local standings = {}
for i, sale_id in ipairs(redis.call('ZRANGE', key.shopper_sales(shopper), 0, SALES_SHOWN - 1, 'REV')) do
  local order = load_order(redis.call('HGET', key.sale_claims(sale_id), shopper))
  standings[i] = {
    sale = sale_id, label = order.lines[1].label,
    order = { id = order.id, number = order.number, state = order.state, expires_at = order.expires_at },
  }
end

local nickname = redis.call('HGET', key.nicknames(), shopper) or nil
return ok({ nickname = nickname, cart_units = cart_units, standings = list(standings) })
