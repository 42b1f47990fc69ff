#!lua
-- Turns a cart into an order: all its lines or none, at the total that the shopper saw. One that is
-- to be paid online is held until it has been.
-- Arguments: shopper, the cart's token, placement as JSON, the new order's id and secret,
--   today as JSON, rate limits as JSON, their network as JSON
-- Outcomes: ok(order), the same one for a token already spent; rate_limited; cart_changed;
--   sold_out; price_changed; insufficient_credit; forbidden, if the network has too much unpaid
-- @include limit, cart, placement

local shopper, token, placement_json, order_id, secret, today_json, limits, network_json = unpack(ARGV)
local placement, today = cjson.decode(placement_json), read_today(today_json)

local earlier = load_order(redis.call('GET', key.spent_token(shopper, token)))
if earlier then
  return ok(earlier)
elseif not today then
  return wrong_day()
end
local too_fast = over_limits(limits)
if too_fast then
  return too_fast
elseif token ~= redis.call('GET', key.cart_token(shopper)) then
  return refuse('cart_changed')
end

local lines = cart_lines(shopper)
for _, line in ipairs(lines) do
  if line.available < line.quantity then
    return refuse('sold_out', 'cart')
  end
  line.available = nil
end
local refusal = check_placement(shopper, placement, lines)
local stays_unpaid = not refusal and placement.details.pay ~= 'wallet' and placement.costing.quote.total > 0
local network = stays_unpaid and read_network(network_json) or nil
refusal = refusal or (network and check_unpaid(network, placement.unpaid, units_in({ lines = lines })))
if refusal then
  return refusal
end

local order = new_order(order_id, secret, shopper, lines)
order.networks = network and network.ids
order.cart_token = placement.details.pay == 'online' and token or nil
accept(order, placement, today)
delete_cart(shopper)
redis.call('SET', key.spent_token(shopper, token), order.id, 'EX', 7 * 24 * 3600)
return ok(order)
