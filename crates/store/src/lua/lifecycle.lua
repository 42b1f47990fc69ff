-- The only way that an order changes state. Its units, its deadline and its place among a sale's
-- winners all follow from the state, for every line.
-- @include sale, history

-- What is erased is still in Redis's file and the ledger's, until a server has scrubbed them.
local function note_erasure()
  redis.call('HSETNX', key.settings(), 'erased_at', now)
end

-- Money that the merchant took, only the merchant can give back.
local function may_become(order, state, by)
  local is_paid_in_money = order.paid_at and order.credit ~= order.total
  return MOVES[(order.state or 'new') .. ' ' .. state .. ' ' .. by]
    and not (state == 'cancelled' and by == 'shopper' and is_paid_in_money)
end

-- A sale's spare units are its own until it closes, and ordinary stock from then on.
local function spare_column(sale)
  return sale and sale.closed_seq and 'returned' or 'available'
end

local function move_units(order, sale, from, to)
  local spare = spare_column(sale)
  for _, line in ipairs(from == to and {} or order.lines) do
    local units = line.quantity - (line.restocked or 0)
    if units > 0 and sale then
      move_in_sale(sale, line.variant, units, from or spare, to or spare)
    elseif units > 0 then
      move_stock(line.variant, units, from or spare, to or spare)
    end
  end
end

-- The sorted set in which the order waits for a sweep, and until when.
local function deadline_of(order, sale)
  if order.state == 'held' then
    return sale and key.sale_holds(sale.id) or key.unpaid(), order.expires_at
  elseif order.state == 'placed' and order.pay_by then
    return key.unpaid(), order.pay_by
  end
end

-- For an order whose deadline has changed, or has to wait.
local function reschedule(order, sale, at)
  redis.call('ZADD', (deadline_of(order, sale)), at, order.id)
end

-- `sale` is nil for an order from a cart or a prize draw.
local function transition(order, state, by, sale)
  assert(may_become(order, state, by), 'the lifecycle does not allow this change')
  local from, to, waited_in = UNITS[order.state], UNITS[state], deadline_of(order, sale)
  move_units(order, sale, from, to)
  order.state, order.cancelled_by = state, state == 'cancelled' and by or nil

  if order.awaits_erasure and state ~= 'placed' then
    order.details, order.tracking, order.awaits_erasure = nil, nil, nil
    note_erasure()
  end
  if order.pay_url then
    order.pay_url = nil
    enqueue('payment:' .. order.id, now)
  end

  local waits_in, deadline = deadline_of(order, sale)
  if waited_in then
    redis.call('ZREM', waited_in, order.id)
  end
  if waits_in then
    redis.call('ZADD', waits_in, deadline, order.id)
  end
  if sale and not from then
    append('ZADD', key.sale_winners(sale.id), order.number, order.id)
  elseif sale and not to then
    redis.call('ZREM', key.sale_winners(sale.id), order.id)
  end
  if order.placed_at then
    publish(order, state, by)
  elseif state ~= 'held' then
    record(order, state, by)
  end
  save_order(order, state)
end
