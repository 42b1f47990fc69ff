#!lua flags=allow-oom
-- Takes in what Stripe says of a dispute. One that is decided stays decided.
-- Arguments: PaymentIntent, the dispute as JSON
-- Outcome: ok, also for a payment that is not this shop's
-- @include refund, alert

local intent, dispute = ARGV[1], cjson.decode(ARGV[2])
local order = load_order(redis.call('HGET', key.payment_intents(), intent))
local payment = order and find(order.payments, 'intent', intent)
local known = payment and payment.dispute and payment.dispute.status

if payment and dispute.status ~= known and not (known and dispute.status == 'open') then
  payment.dispute = dispute
  raise_alert('dispute', order, dispute.amount)
  save_order(order, 'changed')
end
return ok(nil)
