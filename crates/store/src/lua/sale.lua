-- A sale's counters, and what it knows of each shopper.
-- @include order, stock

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

-- For a batch of claims, which change nothing of a sale behind its table's back.
local loaded_sales = {}
local function load_sale_once(id)
  loaded_sales[id] = loaded_sales[id] or load_sale(id)
  return loaded_sales[id]
end

-- A lot is the units of one variant. A drop has hundreds, so they are read only when all are needed.
local function lots_of(sale)
  if not sale.lots then
    sale.lots = {}
    for i, variant in ipairs(cjson.decode(redis.call('HGET', key.sale(sale.id), 'variants'))) do
      sale.lots[i] = { variant = variant }
    end
  end
  return sale.lots
end

-- Its own title and picture, or else those of its first product.
local function label_of(sale)
  local label = sale.handle and cjson.decode(redis.call('HGET', key.product(sale.handle), 'label')) or { handle = sale.id }
  if sale.title then
    label.title, label.title_zh = sale.title, nil
  end
  label.picture = sale.picture or label.picture
  return label
end

-- A draw that fell due while every server was down is still made before the close.
local function is_over(sale)
  return now >= sale.closes_at and not sale.awaits_draw
end

-- The lots that could serve a claim or a ticket.
local function lots_for(sale, request)
  if request.variant == 'any' then
    return lots_of(sale)
  end
  sale.chosen = sale.chosen or {}
  if request.variant and not sale.chosen[request.variant] then
    local price = redis.call('HGET', key.sale(sale.id), request.variant .. ':price')
    sale.chosen[request.variant] = price and { { variant = request.variant, price = tonumber(price) } }
  end
  return sale.chosen[request.variant] or {}
end

-- False while its variant is removed, or its product is not published. A draft that the drop is to
-- publish is offered, though nobody sees it before the opening. Also gives the lot its label and tax class.
local function is_offered(sale, lot)
  if not lot.label then
    local hidden, removed
    lot.label, hidden, removed, lot.tax = unpack(redis.call('HMGET', key.variant(lot.variant), 'label', 'hidden', 'removed', 'tax'))
    lot.is_draft = hidden == '1' and removed ~= '1' and redis.call('HEXISTS', key.sale(sale.id), lot.variant .. ':draft') == 1
      and redis.call('HGET', key.product(cjson.decode(lot.label).handle), 'status') == 'draft'
    lot.is_offered = hidden ~= '1' or lot.is_draft
  end
  return lot.is_offered
end

-- Nil for a piece that is still a secret.
local function shown_label(sale, lot)
  is_offered(sale, lot)
  local is_secret = (now < sale.opens_at or sale.opens_at == sale.closes_at) and redis.call('HEXISTS', key.sale(sale.id), lot.variant .. ':draft') == 1
  return not (is_secret and (lot.is_draft or not lot.is_offered)) and cjson.decode(lot.label) or nil
end

local function is_any_offered(sale, lots)
  for _, lot in ipairs(lots) do
    if is_offered(sale, lot) then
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
  return cjson.decode(redis.call('HGET', key.sale_participants(sale.id), shopper) or '{}')
end

local function save_participation(sale, shopper, participation)
  redis.call('HSET', key.sale_participants(sale.id), shopper, cjson.encode(participation))
end

-- One more try after a lapse. Releasing a hold and claiming it again cannot go on for ever either.
local function may_try(participation)
  return not participation.is_removed and (participation.expired or 0) < 2 and (participation.cancelled or 0) < 5
    and (participation.put_back or 0) < 20
end
