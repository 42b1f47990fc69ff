#!lua flags=allow-oom
-- Releases a shopper's hold, or cancels their order while it is neither marked paid nor fulfilled.
-- Arguments: shopper, order, today as JSON
-- Outcomes: ok(order), unchanged if it had ended already or its payment page is open;
--   not_found; forbidden
-- @include cancellation

local shopper, id, today_json = unpack(ARGV)
local today = read_today(today_json)

local order = load_order(id)
if not order or order.shopper ~= shopper then
  return refuse('not_found', 'order')
elseif not today then
  return wrong_day()
end

lapse_if_due(order.sale and load_sale(order.sale), order)
if order.pay_url then
  return ok(order)
elseif may_become(order, 'cancelled', 'shopper') then
  cancel_order(order, 'shopper', today)
elseif is_live(order) then
  return refuse('forbidden', 'paid')
end
return ok(order)
