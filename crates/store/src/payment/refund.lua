#!lua flags=allow-oom
-- Gives back some or all of what an order was paid with. An order that is not yet sent, and whose
-- money and units all go back, is cancelled.
-- Arguments: order, the refund's id, the request as JSON, today as JSON, the staff key's name
-- Outcomes: ok(order), also when repeated; not_found; forbidden, if it is not paid; conflict; invalid;
--   unavailable, while a restored shop is behind Stripe
-- @include cancellation

local order, id, request, today = load_order(ARGV[1]), ARGV[2], cjson.decode(ARGV[3]), read_today(ARGV[4])
staff = ARGV[5]

if not order then
  return refuse('not_found', 'order')
elseif find(order.refunds, 'id', id) then
  return ok(order)
elseif not today then
  return wrong_day()
end

local stray = request.payment and find(order.payments, 'id', request.payment)
local left = stray and stray.amount - refunds_of(order, stray) or order.total - (order.refunded or 0)

if request.payment and not (stray and stray.status == 'stray') then
  return refuse('not_found', 'payment')
elseif not (stray or order.paid_at) then
  return refuse('forbidden', 'unpaid')
elseif request.refunded_seen and request.refunded_seen ~= (order.refunded or 0) then
  return refuse('conflict', 'refunded')
elseif request.amount > left then
  return refuse('invalid', 'amount', { too_large = left })
elseif order.payments and redis.call('HEXISTS', key.settings(), 'behind_stripe') == 1 then
  return refuse('unavailable', 'restored')
end

local units, is_everything = {}, request.amount == left
for i, line in ipairs(not stray and is_live(order) and order.lines or {}) do
  local kept = line.quantity - (line.restocked or 0)
  units[i] = math.min(request.restock[i] or 0, kept)
  is_everything = is_everything and units[i] == kept
end

start_refund(order, { id = id, amount = request.amount, by = 'merchant', stray = stray }, today)
redis.call('HDEL', key.alerts(), 'refund_failed:' .. order.id)
if is_everything and not stray and may_become(order, 'cancelled', 'merchant') then
  cancel_order(order, 'merchant', today)
  return ok(order)
end
for i, count in ipairs(units) do
  if count > 0 then
    order.lines[i].restocked = (order.lines[i].restocked or 0) + count
    receive_stock(order.lines[i].variant, count, 'refund of order ' .. order.number)
  end
end
save_order(order, 'changed')
return ok(order)
