#!lua flags=allow-oom
-- Takes in what Stripe says of a payment's refunds, its dashboard's included. News comes late and
-- out of order, so a refund only ever moves on: from pending, to succeeded, to failed.
-- Arguments: PaymentIntent, a list of news as JSON, today as JSON
-- Outcomes: ok(order); not_found, for a payment that is not this shop's
-- @include board, refund, alert

local STAGES = { pending = 1, succeeded = 2, failed = 3 }
local intent, today = ARGV[1], read_today(ARGV[3])
local order = load_order(redis.call('HGET', key.payment_intents(), intent))

if not order then
  return refuse('not_found', 'payment')
elseif not today then
  return wrong_day()
end

local payment, has_changed = find(order.payments, 'intent', intent), false
for _, news in ipairs(cjson.decode(ARGV[2])) do
  local refund = news.stripe_id and find(order.refunds, 'stripe_id', news.stripe_id)
  local own = not refund and find(order.refunds, 'id', news.id)
  -- Stripe's refusal of a refund says nothing of one that Stripe has.
  refund = refund or (own and not own.stripe_id and own)
  if not refund and news.stripe_id then
    refund = add_refund(order, news.stripe_id, news.amount, payment)
  end

  if refund and (news.stripe_id ~= refund.stripe_id or STAGES[news.status] > STAGES[refund.status]) then
    refund.stripe_id, refund.amount, refund.status, refund.failure = news.stripe_id, news.amount, news.status, news.failure
    has_changed = true
    if news.status == 'failed' then
      record(order, 'refund_failed', 'stripe', refund.amount)
      raise_alert('refund_failed', order, refund.amount)
    elseif news.status == 'pending' then
      enqueue('refund:' .. order.id, now + 10000)
    end
  end
end

-- What was refunded elsewhere comes off the refunds that are not yet sent.
local excess, refunds = refunds_of(order, payment) - payment.amount, order.refunds
for i = excess > 0 and #refunds or 0, 1, -1 do
  local refund = refunds[i]
  if excess > 0 and refund.payment == payment.id and refund.status == 'pending' and not refund.stripe_id then
    local less = math.min(excess, refund.amount)
    refund.amount, excess = refund.amount - less, excess - less
    if refund.amount == 0 then
      table.remove(refunds, i)
    end
  end
end

if has_changed then
  count_refunds(order, 'stripe', today)
  save_order(order, 'changed')
end
return ok(order)
