#!lua flags=no-writes
-- Reads a sale's counters and its first winners, all at one moment.
-- Arguments: sale, how many winners
-- Outcomes: ok(sale, winners); not_found
-- @include sale

local id, max_winners = unpack(ARGV)

local sale = load_sale(id)
if not sale then
  return refuse('not_found', 'sale')
end

sale.now, sale.stock, sale.variants = now, 0, {}
sale.label = cjson.decode(redis.call('HGET', key.product(sale.handle), 'label'))
sale.winner_count = redis.call('ZCARD', key.sale_winners(id))
for i, lot in ipairs(sale.lots) do
  local variant = load_variant(lot.variant)
  sale.variants[i] = {
    id = lot.variant, price = lot.price, usual_price = variant.price, stock = lot.stock,
    option = variant.label.option or '', option_zh = variant.label.option_zh or '',
    available = sale_count(sale, lot.variant, 'available'), is_withdrawn = variant.is_hidden,
  }
  sale.stock = sale.stock + lot.stock
  for column in pairs(IN_THE_BOOKS) do
    sale[column] = (sale[column] or 0) + sale_count(sale, lot.variant, column)
  end
end

local winners = {}
local first = redis.call('ZRANGE', key.sale_winners(id), '-inf', '+inf', 'BYSCORE', 'LIMIT', 0, max_winners)
for i, order_id in ipairs(first) do
  local order, quantity = load_order(order_id), 0
  for _, line in ipairs(order.lines) do
    quantity = quantity + line.quantity
  end
  winners[i] = {
    shopper = order.shopper, nickname = redis.call('HGET', key.nicknames(), order.shopper) or nil,
    order_number = order.number, quantity = quantity, confirmed = order.state ~= 'held',
  }
end
return ok({ sale = sale, winners = list(winners) })
