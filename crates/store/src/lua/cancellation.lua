-- Cancels a held or placed order. Its units and its money go back, and it leaves the boards.
-- @include deadlines, board, refund

local function cancel_order(order, by, today)
  if UNITS[order.state] == 'sold' then
    count_units(order, -1, today)
    local left = order.total - (order.refunded or 0)
    if not order.paid_at then
      credit_up_to(order, order.total, today)
    elseif left > 0 then
      start_refund(order, { amount = left, by = by, why = 'order_cancelled' }, today)
    end
  end
  end_order(order, 'cancelled', by, order.sale and load_sale(order.sale))
end
