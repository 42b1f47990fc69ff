#!lua flags=no-writes
-- Reads a sale's counters and its first winners, all at one moment.
-- Arguments: sale, how many winners, what a network's share is multiplied by
-- Outcomes: ok(sale, winners); not_found
-- @include sale_share

local id, max_winners, scale = unpack(ARGV)

local sale = load_sale(id)
if not sale then
  return refuse('not_found', 'sale')
end

sale.chosen_share, sale.per_network = sale.per_network, share_of(sale, tonumber(scale)) or 0
sale.now, sale.stock, sale.variants, sale.label = now, sale.units, {}, label_of(sale)
sale.winner_count = redis.call('ZCARD', key.sale_winners(id))
local COLUMNS = { 'available', 'held', 'sold', 'returned', 'price', 'stock' }
for i, lot in ipairs(lots_of(sale)) do
  local fields, figures, label = {}, {}, shown_label(sale, lot)
  for j, column in ipairs(COLUMNS) do
    fields[j] = lot.variant .. ':' .. column
  end
  for j, figure in ipairs(redis.call('HMGET', key.sale(id), unpack(fields))) do
    figures[COLUMNS[j]] = tonumber(figure) or 0
  end
  for column in pairs(IN_THE_BOOKS) do
    sale[column] = (sale[column] or 0) + figures[column]
  end
  sale.variants[i] = {
    id = lot.variant, price = figures.price, usual_price = tonumber(redis.call('HGET', key.variant(lot.variant), 'price')),
    stock = figures.stock, available = figures.available, held = sale.is_drop and figures.held or nil,
    option = label and label.option or '', option_zh = label and label.option_zh or '',
    label = sale.is_drop and label or nil, is_withdrawn = not lot.is_offered,
  }
end
sale.lots = nil

local winners = {}
local first = redis.call('ZRANGE', key.sale_winners(id), '-inf', '+inf', 'BYSCORE', 'LIMIT', 0, max_winners)
for i, order_id in ipairs(first) do
  local order = load_order(order_id)
  winners[i] = {
    shopper = order.shopper, nickname = redis.call('HGET', key.nicknames(), order.shopper) or nil,
    order_number = order.number, quantity = units_in(order), confirmed = order.state ~= 'held',
  }
end
return ok({ sale = sale, winners = list(winners) })
