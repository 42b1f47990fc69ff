-- The last step of buying, which checkout and the confirming of a hold have in common.
-- @include board, credit, order

-- Returns the delivery fee, or nil and a refusal.
local function check_placement(shopper, placement, goods_total)
  local fee, handover = 0, redis.call('HGET', key.settings(), 'handover')
  if handover == (placement.details.deliver and 'collection' or 'delivery') then
    return nil, refuse('invalid', 'deliver', 'not_a_choice')
  elseif placement.details.deliver then
    fee = tonumber(redis.call('HGET', key.settings(), 'delivery_fee') or 0)
    if placement.fee_seen and placement.fee_seen ~= fee then
      return nil, refuse('price_changed')
    end
  end
  if placement.details.pay == 'wallet' and goods_total + fee > balance(wallet(shopper)) then
    return nil, refuse('insufficient_credit')
  end
  return fee
end

local function place(order, placement, fee, today)
  order.details, order.fee, order.total = placement.details, fee, order.total + fee
  order.placed_at, order.day, order.expires_at = now, today.date, nil
  local hours = tonumber(redis.call('HGET', key.settings(), 'pay_within_hours') or 0)
  if order.total == 0 or placement.details.pay == 'wallet' then
    order.paid_at, order.credit = now, order.total
    move_credit(order.total, wallet(order.shopper), SPENT, 'order')
  elseif hours > 0 then
    order.pay_by = now + hours * 3600000
    redis.call('ZADD', key.unpaid(), order.pay_by, order.id)
  end
  enter_state(order, 'placed')
  count_units(order, 1, today)
end
