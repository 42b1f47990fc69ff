-- The last step of buying, which checkout and the confirming of a hold have in common.
-- @include board, order

-- Returns the delivery fee, or nil and a refusal.
local function check_placement(placement, goods_total)
  local fee = 0
  if placement.details.deliver then
    fee = tonumber(redis.call('HGET', key.settings(), 'delivery_fee') or 0)
    if placement.fee_seen and placement.fee_seen ~= fee then
      return nil, refuse('price_changed')
    end
  end
  -- Nothing issues store credit, so every wallet is empty.
  if placement.details.pay == 'wallet' and goods_total + fee > 0 then
    return nil, refuse('insufficient_credit')
  end
  return fee
end

local function place(order, placement, fee, today)
  order.details, order.fee, order.total = placement.details, fee, order.total + fee
  order.placed_at, order.day, order.expires_at = now, today.date, nil
  enter_state(order, 'placed')
  count_units(order, 1, today)
end
