-- Cancels a held or placed order. Its units go back, and it leaves the boards.
-- @include deadlines, board

local function cancel_order(order, by, today)
  order.cancelled_by = by
  if order.state == 'placed' then
    count_units(order, -1, today)
    redis.call('ZREM', key.unpaid(), order.id)
  end
  if order.sale then
    return end_sale_order(load_sale(order.sale), order, 'cancelled')
  end
  for _, line in ipairs(order.lines) do
    move_stock(line.variant, line.quantity, 'sold', 'available')
  end
  enter_state(order, 'cancelled')
end
