#!lua flags=allow-oom
-- Does what the merchant asks to one order. Doing it again changes nothing.
-- Arguments: order, action, tracking number, today as JSON
-- Outcomes: ok(order); not_found; forbidden, if the order's state does not allow it
-- @include cancellation

local id, action, tracking, today_json = unpack(ARGV)
local order, today = load_order(id), read_today(today_json)
if not order then
  return refuse('not_found', 'order')
elseif not today then
  return wrong_day()
end

lapse_if_due(order.sale and load_sale(order.sale), order)
if action == 'cancel' and order.state ~= 'fulfilled' then
  if is_live(order) then
    cancel_order(order, 'merchant', today)
  end
  return ok(order)
elseif action == 'cancel' or (order.state ~= 'placed' and order.state ~= 'fulfilled') then
  return refuse('forbidden', 'state')
end

if action == 'track' or tracking ~= '' then
  order.tracking = tracking ~= '' and tracking or nil
end
if action == 'paid' or action == 'fulfil' then
  order.pay_by = nil
  redis.call('ZREM', key.unpaid(), id)
end
if not order.credit and (action == 'paid' or action == 'unpaid') then
  order.paid_at = action == 'paid' and (order.paid_at or now) or nil
end

if action == 'fulfil' and order.state == 'placed' then
  enter_state(order, 'fulfilled')
else
  save_order(order, 'changed')
end
return ok(order)
