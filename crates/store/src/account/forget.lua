#!lua flags=allow-oom
-- Erases a shopper from the till. Their holds and tickets are given up. Their orders stay, since
-- the books are made of them, but without name, phone, address or note. One that is paid keeps
-- those until it is sent or cancelled, and an invoice keeps its name and address for good.
-- Arguments: shopper
-- Outcome: ok(whether to call again, because there was more than one call may erase)
-- @include cart, deadlines, email

local SALES_AT_ONCE, ORDERS_AT_ONCE = 20, 100

local shopper = ARGV[1]

note_erasure()
delete_cart(shopper)
forget_email(shopper)
redis.call('HDEL', key.nicknames(), shopper)

local sales = redis.call('ZRANGE', key.shopper_sales(shopper), 0, SALES_AT_ONCE - 1)
for _, id in ipairs(sales) do
  local sale = load_sale(id)
  drop_ticket(sale, shopper, load_participation(sale, shopper))
  local order = latest_order(sale, shopper)
  if order and order.state == 'held' then
    give_up(order, sale)
  end
  redis.call('HDEL', key.sale_participants(id), shopper)
  redis.call('HDEL', key.sale_claims(id), shopper)
  redis.call('HDEL', key.sale_networks(id), shopper)
  redis.call('ZREM', key.shopper_sales(shopper), id)
  announce('standing.forgotten', 'shopper', shopper, 'sale', id)
end

local orders = redis.call('ZRANGE', key.shopper_orders(shopper), 0, ORDERS_AT_ONCE - 1)
for _, id in ipairs(orders) do
  local order = load_order(id)
  order.withdrawal = order.withdrawal and { at = order.withdrawal.at }
  for _, entry in ipairs(order.history or {}) do
    entry.error = nil
  end
  if order.pay_url or (order.state == 'placed' and order.paid_at) then
    order.awaits_erasure = true
  else
    order.details, order.tracking = nil, nil
  end
  if order.state == 'held' and not order.sale then
    give_up(order)
  end
  save_order(order, 'erased')
  redis.call('ZREM', key.shopper_orders(shopper), id)
end
announce('shopper.forgotten', 'shopper', shopper)
return ok(#sales == SALES_AT_ONCE or #orders == ORDERS_AT_ONCE)
