-- The last step of buying, which checkout and the confirming of a hold have in common.
-- A placement is { details, language, goods, prices_seen, settings_revision, unpaid, recipient }, with a `costing` or a `refusal`.
-- Rust works the quote out. This checks that the prices and the settings that it came from still stand.
-- @include board, credit, lifecycle, invoice

-- Returns a refusal, or nil. `requote` and `old_settings` have Rust work it out again.
local function check_placement(shopper, placement, lines)
  local goods, prices, quoted = { standard = 0, reduced = 0, none = 0 }, {}, placement.goods
  for i, line in ipairs(lines) do
    local class = line.tax or 'standard'
    goods[class], prices[i] = goods[class] + line.price * line.quantity, line.price
  end

  if goods_of(lines) ~= quoted.standard + quoted.reduced + quoted.none
    or (placement.prices_seen and placement.prices_seen ~= table.concat(prices, ',')) then
    return refuse('price_changed')
  elseif goods.reduced ~= quoted.reduced or goods.none ~= quoted.none then
    return { 'requote', cjson.encode(goods) }
  elseif placement.settings_revision ~= tonumber(redis.call('HGET', key.settings(), 'revision') or 0) then
    return { 'old_settings', 'null' }
  elseif placement.refusal then
    return { placement.refusal.code, cjson.encode(placement.refusal) }
  elseif placement.details.pay == 'wallet' and placement.costing.quote.total > balance(wallet(shopper)) then
    return refuse('insufficient_credit')
  end
end

local function place(order, today, sale)
  order.placed_at, order.day, order.expires_at = now, today.date, nil
  if order.paid_at then
    issue_invoice(order, today)
  else
    local hours = tonumber(redis.call('HGET', key.settings(), 'pay_within_hours') or 0)
    order.pay_by = hours > 0 and now + hours * 3600000 or nil
  end
  transition(order, 'placed', 'shopper', sale)
  count_units(order, 1, today)
end

-- The time is given once, so nobody can keep a unit by pressing Pay again.
local function hold_for_payment(order, sale)
  if not order.has_time_to_pay then
    order.has_time_to_pay, order.expires_at = true, math.max(order.expires_at or 0, now + TIME_TO_PAY_MS)
  end
  if order.state then
    reschedule(order, sale, order.expires_at)
    save_order(order, 'changed')
  else
    transition(order, 'held', 'shopper')
  end
end

local function accept(order, placement, today, sale)
  local costing, pay = placement.costing, placement.details.pay
  order.details, order.taxation, order.delivery_time = placement.details, costing.taxation, costing.delivery_time
  order.language = placement.language
  order.fee, order.total = costing.quote.fee, costing.quote.total
  order.tax, order.taxes = costing.quote.tax, costing.quote.taxes
  if pay == 'online' and order.total > 0 then
    return hold_for_payment(order, sale)
  elseif pay == 'wallet' or order.total == 0 then
    order.paid_at, order.credit = now, order.total
    move_credit(order.total, wallet(order.shopper), SPENT, 'order')
  end
  place(order, today, sale)
end
