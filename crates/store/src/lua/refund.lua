-- Refunds. Money goes back to where it came from: to a wallet at once, and to Stripe by a job.
-- @include order, credit, invoice, history

local function find(items, field, value)
  for _, item in ipairs(items or {}) do
    if item[field] == value then
      return item
    end
  end
end

-- What has gone back to a payment or is on its way, and of that what has arrived.
local function refunds_of(order, payment)
  local sent, arrived = 0, 0
  for _, refund in ipairs(order.refunds or {}) do
    if refund.payment == (payment and payment.id) and refund.status ~= 'failed' then
      sent, arrived = sent + refund.amount, arrived + (refund.status == 'succeeded' and refund.amount or 0)
    end
  end
  return sent, arrived
end

local function count_refunds(order, by, today)
  local sent, arrived = refunds_of(order, find(order.payments, 'status', 'paid'))
  order.refunded = sent
  credit_up_to(order, arrived, today)
  for _, refund in ipairs(order.refunds) do
    if refund.status == 'succeeded' and not refund.is_told then
      refund.is_told = true
      if refund.is_of_stray then
        record(order, 'refunded', by, refund.amount)
        mail_shopper(order)
      else
        publish(order, 'refunded', by, refund.amount)
      end
    end
  end
end

local function add_refund(order, id, amount, payment)
  local refund = {
    id = id, amount = amount, at = now, seq = tonumber(redis.call('GET', key.sequence())),
    status = payment and 'pending' or 'succeeded', payment = payment and payment.id,
    is_of_stray = payment and payment.status == 'stray' or nil,
  }
  order.refunds = order.refunds or {}
  table.insert(order.refunds, refund)
  return refund
end

-- `request` is { amount, by }, and may have an `id`, a `stray` payment to refund in place of the order's
-- own, and a `why` for a wallet's history. The caller saves the order.
local function start_refund(order, request, today)
  local payment = request.stray or find(order.payments, 'status', 'paid')
  if payment then
    record(order, 'refund_started', request.by, request.amount)
    enqueue('refund:' .. order.id, now)
  elseif order.credit then
    local has_shopper = order.details and not order.awaits_erasure
    move_credit(request.amount, SPENT, has_shopper and wallet(order.shopper) or SHOP, request.why or 'order_refunded')
  end
  add_refund(order, request.id or order.id .. '-' .. order.revision, request.amount, payment)
  count_refunds(order, request.by, today)
end
