-- Cancels a held or placed order. Its units and its credit go back, and it leaves the boards.
-- @include deadlines, board, credit

local function cancel_order(order, by, today)
  order.cancelled_by = by
  if order.state == 'placed' then
    count_units(order, -1, today)
    redis.call('ZREM', key.unpaid(), order.id)
    -- It has no details once its shopper has deleted their account.
    move_credit(order.credit or 0, SPENT, order.details and wallet(order.shopper) or SHOP, 'order_cancelled')
  end
  end_order(order.sale and load_sale(order.sale), order, 'cancelled')
end
