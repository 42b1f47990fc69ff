#!lua flags=allow-oom
-- Does what the merchant asks to one order. Doing it again changes and announces nothing.
-- Arguments: order, action, tracking number, today as JSON, the staff key's name
-- Outcomes: ok(order); not_found; forbidden, if the order's state does not allow it
-- The action `cancel_unpaid` is `cancel`, but is refused once the order has been paid for or fulfilled.
-- @include cancellation

local id, action, tracking, today_json = unpack(ARGV)
local order, today = load_order(id), read_today(today_json)
staff = ARGV[5]
if not order then
  return refuse('not_found', 'order')
elseif not today then
  return wrong_day()
elseif action == 'cancel_unpaid' and (order.paid_at or order.state == 'fulfilled') then
  return refuse('forbidden', 'paid')
elseif action == 'cancel_unpaid' then
  action = 'cancel'
end

lapse_if_due(order.sale and load_sale(order.sale), order)
if action == 'cancel' and may_become(order, 'cancelled', 'merchant') then
  cancel_order(order, 'merchant', today)
  return ok(order)
elseif action == 'cancel' and not is_live(order) then
  return ok(order)
elseif action == 'cancel' or UNITS[order.state] ~= 'sold' then
  return refuse('forbidden', 'state')
end

local tracking_before, paid_before = order.tracking, order.paid_at
if action == 'track' or tracking ~= '' then
  order.tracking = tracking ~= '' and tracking or nil
end
if action == 'paid' or action == 'fulfil' then
  order.pay_by = nil
  redis.call('ZREM', key.unpaid(), id)
end
if action == 'paid' and not order.paid_at then
  order.paid_at = now
  issue_invoice(order, today)
  publish(order, 'paid', 'merchant')
elseif action == 'unpaid' and order.paid_at and not (order.credit or order.refunds or find(order.payments, 'status', 'paid')) then
  order.paid_at = nil
  record(order, 'unpaid', 'merchant')
end

if action == 'fulfil' and may_become(order, 'fulfilled', 'merchant') then
  transition(order, 'fulfilled', 'merchant', order.sale and load_sale(order.sale))
elseif order.tracking ~= tracking_before or order.paid_at ~= paid_before then
  if order.tracking ~= tracking_before then
    record(order, 'tracked', 'merchant')
    if order.tracking and order.state == 'fulfilled' then
      mail_shopper(order)
    end
  end
  save_order(order, 'changed')
end
return ok(order)
