-- Cancels a held or placed order. Its units and its credit go back, and it leaves the boards.
-- @include deadlines, board, credit

local function cancel_order(order, by, today)
  if UNITS[order.state] == 'sold' then
    count_units(order, -1, today)
    local has_shopper = order.details and not order.awaits_erasure
    move_credit(order.credit or 0, SPENT, has_shopper and wallet(order.shopper) or SHOP, 'order_cancelled')
  end
  end_order(order, 'cancelled', by, order.sale and load_sale(order.sale))
end
