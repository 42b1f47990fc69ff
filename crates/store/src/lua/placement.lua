-- The last step of buying, which checkout and the confirming of a hold have in common.
-- A placement is { details, fee_seen, prices_seen, quote }. Rust works the quote out, and this checks that the
-- prices and the fee that it was made from still stand.
-- @include board, credit, lifecycle

local function prices_of(lines)
  local prices = {}
  for i, line in ipairs(lines) do
    prices[i] = line.price
  end
  return table.concat(prices, ',')
end

-- Returns a refusal, or nil.
local function check_placement(shopper, placement, lines)
  local handover, fee = unpack(redis.call('HMGET', key.settings(), 'handover', 'delivery_fee'))
  local details, quote = placement.details, placement.quote
  fee = details.deliver and tonumber(fee) or 0

  if goods_of(lines) ~= quote.goods or (placement.prices_seen and placement.prices_seen ~= prices_of(lines)) then
    return refuse('price_changed')
  elseif handover == (details.deliver and 'collection' or 'delivery') then
    return refuse('invalid', 'deliver', 'not_a_choice')
  elseif details.deliver and (placement.fee_seen or fee) ~= fee then
    return refuse('price_changed')
  elseif quote.fee ~= fee then
    return { 'old_settings', 'null' }
  elseif details.pay == 'wallet' and quote.total > balance(wallet(shopper)) then
    return refuse('insufficient_credit')
  end
end

local function place(order, placement, today, sale)
  order.details, order.fee, order.total = placement.details, placement.quote.fee, placement.quote.total
  order.placed_at, order.day, order.expires_at = now, today.date, nil
  local hours = tonumber(redis.call('HGET', key.settings(), 'pay_within_hours') or 0)
  if order.total == 0 or placement.details.pay == 'wallet' then
    order.paid_at, order.credit = now, order.total
    move_credit(order.total, wallet(order.shopper), SPENT, 'order')
  elseif hours > 0 then
    order.pay_by = now + hours * 3600000
  end
  transition(order, 'placed', 'shopper', sale)
  count_units(order, 1, today)
end
