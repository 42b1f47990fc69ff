#!lua flags=allow-oom
-- Turns a hold into a placed order, if its deadline has not passed.
-- The deadline is checked in the same step as the write, so a unit never has two owners.
-- Arguments: shopper, order, placement as JSON, today as JSON
-- Outcomes: ok(order), also when repeated; not_found; hold_expired; price_changed;
--   insufficient_credit
-- @include deadlines, placement

local shopper, id, placement_json, today_json = unpack(ARGV)
local placement, today = cjson.decode(placement_json), read_today(today_json)

local order = load_order(id)
if not order or order.shopper ~= shopper then
  return refuse('not_found', 'order')
elseif order.state == 'placed' or order.state == 'fulfilled' then
  return ok(order)
elseif not today then
  return wrong_day()
end

local sale = order.sale and load_sale(order.sale)
lapse_if_due(sale, order)
if order.state ~= 'held' then
  return refuse('hold_expired')
end
local fee, refusal = check_placement(shopper, placement, order.total)
if refusal then
  return refusal
end

local line = order.lines[1]
if sale then
  move_in_sale(sale, line.variant, line.quantity, 'held', 'sold')
  redis.call('ZREM', key.sale_holds(sale.id), order.id)
else
  move_stock(line.variant, line.quantity, 'held', 'sold')
  redis.call('ZREM', key.unpaid(), order.id)
end
place(order, placement, fee, today)
return ok(order)
