#!lua flags=allow-oom
-- Takes one piece out of a shopper's hold. Without its last piece, the hold is released.
-- Arguments: shopper, sale, variant
-- Outcomes: ok(order), unchanged if it has no such piece or has ended; not_found; forbidden
-- @include deadlines

local shopper, sale, variant = ARGV[1], load_sale(ARGV[2]), ARGV[3]
local order = sale and lapse_if_due(sale, latest_order(sale, shopper))
if not order then
  return refuse('not_found', 'order')
end

local line, place = line_of(order, variant)
if not line or not is_live(order) then
  return ok(order)
elseif order.state ~= 'held' or order.pay_url then
  return refuse('forbidden', order.pay_url and 'paying' or 'order')
elseif #order.lines == 1 then
  end_order(order, 'cancelled', 'shopper', sale)
  return ok(order)
end

table.remove(order.lines, place)
repack(sale, order, variant, -line.quantity)
local participation = load_participation(sale, shopper)
participation.put_back = (participation.put_back or 0) + 1
save_participation(sale, shopper, participation)
serve_waiting(sale)
return ok(load_order(order.id))
