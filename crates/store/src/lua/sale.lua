-- A sale's counters, and what it knows of each shopper.
-- @include order, stock

local function load_sale(id)
  local terms, closed_seq, drawn_seq, waiting, paused =
    unpack(redis.call('HMGET', key.sale(id), 'terms', 'closed_seq', 'drawn_seq', 'waiting', 'paused'))
  local sale = terms and cjson.decode(terms)
  if sale then
    sale.closed_seq, sale.waiting = tonumber(closed_seq), tonumber(waiting) or 0
    sale.awaits_draw = sale.mode == 'draw' and not drawn_seq
    sale.is_paused = paused ~= false and now < sale.closes_at
  end
  return sale
end

-- A draw that fell due while every server was down is still made before the close.
local function is_over(sale)
  return now >= sale.closes_at and not sale.awaits_draw
end

-- The lots that could serve a claim or a ticket.
local function lots_for(sale, request)
  local lots = {}
  for _, lot in ipairs(sale.lots) do
    if request.variant == 'any' or request.variant == lot.variant then
      table.insert(lots, lot)
    end
  end
  return lots
end

-- False while its variant is removed, or its product is not published. Also gives the lot its label and tax class.
local function is_offered(lot)
  if not lot.label then
    lot.label, lot.hidden, lot.tax = unpack(redis.call('HMGET', key.variant(lot.variant), 'label', 'hidden', 'tax'))
  end
  return lot.hidden ~= '1'
end

local function is_any_offered(lots)
  for _, lot in ipairs(lots) do
    if is_offered(lot) then
      return true
    end
  end
  return false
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

local function latest_order(sale, shopper)
  return load_order(redis.call('HGET', key.sale_claims(sale.id), shopper))
end

-- What a sale remembers of a shopper, beyond their latest order: `ticket`, `draw_ticket`,
-- `invited`, `other_purchase`, and how many of their holds `expired` or were `cancelled`.
local function load_participation(sale, shopper)
  return cjson.decode(redis.call('HGET', key.sale_participants(sale.id), shopper) or '{}')
end

local function save_participation(sale, shopper, participation)
  redis.call('HSET', key.sale_participants(sale.id), shopper, cjson.encode(participation))
end

-- One more try after a lapse. Releasing a hold and claiming it again cannot go on for ever either.
local function may_try(participation)
  return (participation.expired or 0) < 2 and (participation.cancelled or 0) < 5
end
