#!lua flags=allow-oom
-- Records a hold's payment page. Its address is given out only from here, so nobody can pay a page
-- that the till does not know of, and of two tabs that each made one, both get the first.
-- Arguments: order, the payment as JSON, its address, when to ask about it first
-- Outcome: ok(order), without this page if the hold has ended or changed, or has one already
-- @include deadlines

local order, payment, url = load_order(ARGV[1]), cjson.decode(ARGV[2]), ARGV[3]

lapse_if_due(order.sale and load_sale(order.sale), order)
local awaits_it = order.state == 'held' and order.details and order.details.pay == 'online'
if awaits_it and not order.pay_url and order.total == payment.amount then
  order.payments, order.pay_url = order.payments or {}, url
  table.insert(order.payments, payment)
  enqueue('payment:' .. order.id, now + ARGV[4])
  save_order(order, 'changed')
end
return ok(order)
