#!lua flags=allow-oom
-- Releases a hold or cancels a placed order. Its units go back, and it leaves the boards.
-- Arguments: shopper, order, today as JSON
-- Outcomes: ok(order), unchanged if it had ended already; not_found
-- @include deadlines, board

local shopper, id, today_json = unpack(ARGV)
local today = read_today(today_json)

local order = load_order(id)
if not order or order.shopper ~= shopper then
  return refuse('not_found', 'order')
elseif not today then
  return wrong_day()
end

local sale = order.sale and load_sale(order.sale)
lapse_if_due(sale, order)
if not is_live(order) then
  return ok(order)
end

if order.state == 'placed' then
  count_units(order, -1, today)
end
if sale then
  end_sale_order(sale, order, 'cancelled')
else
  for _, line in ipairs(order.lines) do
    move_stock(line.variant, line.quantity, 'sold', 'available')
  end
  enter_state(order, 'cancelled')
end
return ok(order)
