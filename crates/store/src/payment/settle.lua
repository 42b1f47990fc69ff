#!lua flags=allow-oom
-- Takes in how a payment page ended. The webhook, the shopper's return and the poll all lead here,
-- in any order and any number of times.
-- Arguments: order, the page's id, what was paid as JSON or null, today as JSON
-- Outcomes: ok(order); not_found, for money that the shop has no record of having asked for
-- @include deadlines, placement, refund

local id, page_id, paid, today = ARGV[1], ARGV[2], cjson.decode(ARGV[3]), read_today(ARGV[4])
local order = load_order(id)
local payment = order and find(order.payments, 'id', page_id)
local sale = order and order.sale and load_sale(order.sale)

if not today then
  return wrong_day()
end

local is_paid = paid ~= cjson.null
local buys_it = is_paid and order and order.state == 'held' and order.details and order.details.pay == 'online'
  and paid.amount == order.total and paid.currency == redis.call('HGET', key.settings(), 'currency')

if not payment and buys_it then
  -- A restored backup may have the hold, but not its page.
  payment, order.payments = { id = page_id, created_at = now, expires_at = now }, order.payments or {}
  table.insert(order.payments, 1, payment)
elseif not payment then
  return refuse('not_found', 'payment')
elseif payment.intent or (payment.status == 'closed' and not is_paid) then
  return ok(order)
elseif payment.status == 'open' then
  order.pay_url = nil
end

if is_paid then
  payment.amount, payment.currency, payment.intent = paid.amount, paid.currency, paid.intent
  redis.call('HSET', key.payment_intents(), paid.intent, id)
  redis.call('HDEL', key.alerts(), 'unknown_payment:' .. paid.intent)
end

if buys_it then
  payment.status, order.paid_at, order.given_up_for, order.is_given_up = 'paid', now, nil, nil
  place(order, today, sale)
  if sale then
    enqueue('card:' .. id, now)
  end
else
  payment.status = is_paid and 'stray' or 'closed'
  if is_paid then
    start_refund(order, { amount = paid.amount, by = 'shop', stray = payment }, today)
  end
  save_order(order, 'changed')
  lapse_if_due(sale, order)
end
return ok(order)
