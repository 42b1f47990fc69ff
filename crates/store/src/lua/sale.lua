-- A sale's counters, and what it knows of each shopper.
-- @include order, stock, lot

local function load_sale(id)
  local terms, closed_seq, drawn_seq, waiting, paused, shared_out =
    unpack(redis.call('HMGET', key.sale(id), 'terms', 'closed_seq', 'drawn_seq', 'waiting', 'paused', 'shared_out'))
  local sale = terms and cjson.decode(terms)
  if sale then
    sale.closed_seq, sale.waiting = tonumber(closed_seq), tonumber(waiting) or 0
    sale.awaits_draw = sale.mode == 'draw' and not drawn_seq
    sale.awaits_shares = sale.awaits_draw and shared_out ~= 'all'
    sale.is_paused = paused ~= false and now < sale.closes_at
  end
  return sale
end

-- A draw that fell due while every server was down is still made before the close.
local function is_over(sale)
  return now >= sale.closes_at and not sale.awaits_draw
end

local function sale_count(sale, variant, column)
  local left = column == 'available' and sale.left
  return left and left[variant] or tonumber(redis.call('HGET', key.sale(sale.id), variant .. ':' .. column) or 0)
end

-- Moves units between two of a sale's columns, and between the variant's columns to match.
local IN_THE_BOOKS = { available = 'set_aside', held = 'held', sold = 'sold', returned = 'available' }
local function move_in_sale(sale, variant, quantity, from, to)
  if sale.left and (from == 'available' or to == 'available') then
    sale.left[variant] = sale_count(sale, variant, 'available') + (to == 'available' and quantity or -quantity)
  end
  if sale.taken and from == 'available' and to == 'held' then
    sale.taken[variant] = (sale.taken[variant] or 0) + quantity
    return
  end
  redis.call('HINCRBY', key.sale(sale.id), variant .. ':' .. from, -quantity)
  redis.call('HINCRBY', key.sale(sale.id), variant .. ':' .. to, quantity)
  move_stock(variant, quantity, IN_THE_BOOKS[from], IN_THE_BOOKS[to])
end

-- A batch of claims reads each sale once. The units that it holds are added up in `taken`, and moved together at its end.
-- Until then `left` has what is available.
local batch_sales = {}
local function load_sale_once(id)
  local sale = batch_sales[id] or load_sale(id)
  if sale and not sale.taken then
    batch_sales[id], sale.taken, sale.left = sale, {}, {}
    sale.knows_nobody = redis.call('EXISTS', key.sale_participants(id)) == 0
  end
  return sale
end

local function end_batch()
  for _, sale in pairs(batch_sales) do
    local taken = sale.taken
    sale.taken, sale.left = nil, nil
    for variant, units in pairs(taken) do
      move_in_sale(sale, variant, units, 'available', 'held')
    end
  end
end

-- For what tells shoppers apart, which is dropped a while after the close.
local HASHES_KEPT_SECONDS = 30 * 24 * 3600
local function remember_in_sale(sale, hashes, field, value)
  redis.call('HSET', hashes, field, value)
  if sale.closed_seq then
    redis.call('EXPIRE', hashes, HASHES_KEPT_SECONDS, 'NX')
  end
end

local function latest_order(sale, shopper)
  return load_order(redis.call('HGET', key.sale_claims(sale.id), shopper))
end

local function live_order(sale, shopper)
  local order = latest_order(sale, shopper)
  return order and is_live(order) and order
end

-- What a sale remembers of a shopper, beyond their latest order: `ticket`, `draw_ticket`,
-- `invited` by a code or a mailbox, `is_removed` by the merchant, `other_purchase`, how many of their holds `expired` or were
-- `cancelled`, and how many pieces they `put_back`.
local function load_participation(sale, shopper)
  local json = not sale.knows_nobody and redis.call('HGET', key.sale_participants(sale.id), shopper)
  return json and cjson.decode(json) or {}
end

local function save_participation(sale, shopper, participation)
  sale.knows_nobody = nil
  redis.call('HSET', key.sale_participants(sale.id), shopper, cjson.encode(participation))
end

-- One more try after a lapse. Releasing a hold and claiming it again cannot go on for ever either.
local function may_try(participation)
  return not participation.is_removed and (participation.expired or 0) < 2 and (participation.cancelled or 0) < 5
    and (participation.put_back or 0) < 20
end
