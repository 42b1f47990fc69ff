-- A sale's counters, its holds, and what happens when its deadlines pass.
-- @include order, stock

local LAPSES_AT_ONCE = 50

local function load_sale(id)
  local terms, closed_seq = unpack(redis.call('HMGET', key.sale(id), 'terms', 'closed_seq'))
  local sale = terms and cjson.decode(terms)
  if sale then
    sale.closed_seq = tonumber(closed_seq)
  end
  return sale
end

local function sale_count(sale, variant, column)
  return tonumber(redis.call('HGET', key.sale(sale.id), variant .. ':' .. column) or 0)
end

-- Moves units between two of a sale's columns, and between the variant's columns to match.
local IN_THE_BOOKS = { available = 'set_aside', held = 'held', sold = 'sold', returned = 'available' }
local function move_in_sale(sale, variant, quantity, from, to)
  redis.call('HINCRBY', key.sale(sale.id), variant .. ':' .. from, -quantity)
  redis.call('HINCRBY', key.sale(sale.id), variant .. ':' .. to, quantity)
  move_stock(variant, quantity, IN_THE_BOOKS[from], IN_THE_BOOKS[to])
end

local function hold_units(sale, shopper, lot, quantity, order_id, secret)
  local label = cjson.decode(redis.call('HGET', key.variant(lot.variant), 'label'))
  local line = { variant = lot.variant, quantity = quantity, price = lot.price, label = label }
  local order = new_order(order_id, secret, shopper, { line })
  order.sale, order.expires_at = sale.id, now + sale.hold_seconds * 1000
  move_in_sale(sale, lot.variant, quantity, 'available', 'held')
  redis.call('HSET', key.sale_claims(sale.id), shopper, order.id)
  redis.call('ZADD', key.sale_winners(sale.id), order.number, order.id)
  redis.call('ZADD', key.sale_holds(sale.id), order.expires_at, order.id)
  redis.call('ZADD', key.deadlines(), 'LT', order.expires_at, sale.id)
  redis.call('ZADD', key.shopper_sales(shopper), now, sale.id)
  enter_state(order, 'held')
  return order
end

-- Ends a live order. Its units go back on sale, or after the close to ordinary stock.
local function end_sale_order(sale, order, state)
  local line = order.lines[1]
  local from = order.state == 'held' and 'held' or 'sold'
  move_in_sale(sale, line.variant, line.quantity, from, sale.closed_seq and 'returned' or 'available')
  redis.call('ZREM', key.sale_holds(sale.id), order.id)
  redis.call('ZREM', key.sale_winners(sale.id), order.id)
  enter_state(order, state)
end

-- A hold is over at its deadline, whether or not a sweeper has been by.
local function lapse_if_due(sale, order)
  if order.state == 'held' and now >= order.expires_at then
    end_sale_order(sale, order, 'expired')
  end
end

local function close_sale(sale)
  for _, lot in ipairs(sale.lots) do
    local unsold = sale_count(sale, lot.variant, 'available')
    if unsold > 0 then
      move_in_sale(sale, lot.variant, unsold, 'available', 'returned')
    end
  end
  sale.closed_seq = announce('sale.closed', 'sale', sale.id)
  redis.call('HSET', key.sale(sale.id), 'closed_seq', sale.closed_seq)
  redis.call('ZREM', key.current_sales(), sale.id)
  redis.call('ZREM', key.product_sales(sale.handle), sale.id)
end

-- When the sale next needs tending, or nil if it never will.
local function next_deadline(sale)
  local first_hold = tonumber(redis.call('ZRANGE', key.sale_holds(sale.id), 0, 0, 'WITHSCORES')[2])
  if sale.closed_seq then
    return first_hold
  end
  return math.min(first_hold or sale.closes_at, sale.closes_at)
end

-- Does a bounded amount of whatever has fallen due. Returns whether there was anything.
local function tend_sale(sale)
  local due = redis.call('ZRANGE', key.sale_holds(sale.id), '-inf', now, 'BYSCORE', 'LIMIT', 0, LAPSES_AT_ONCE)
  for _, id in ipairs(due) do
    end_sale_order(sale, load_order(id), 'expired')
  end
  local closing = not sale.closed_seq and now >= sale.closes_at
  if closing then
    close_sale(sale)
  end
  return closing or #due > 0
end
