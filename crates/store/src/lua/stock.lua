-- A variant's books: received = available + set_aside + held + sold.
-- Units only ever move from one column to another, so the sum cannot drift.
-- @include events, search_index, job

local PLENTY = 1000000000

-- A variant is hidden if it was removed from its product, or the product is not for sale.
local function load_variant(id)
  local label, price, available, hidden, tax, uncounted =
    unpack(redis.call('HMGET', key.variant(id), 'label', 'price', 'available', 'hidden', 'tax', 'uncounted'))
  return label and {
    label = cjson.decode(label), price = tonumber(price), available = uncounted and PLENTY or tonumber(available),
    is_hidden = hidden == '1', tax = tax or nil,
  }
end

local function remind_of_stock(variant)
  if redis.call('EXISTS', key.reminded('variant.' .. variant)) == 1 then
    enqueue('remind:variant.' .. variant, now)
  end
end

local receive_stock

local function add_to_column(variant, column, change)
  local after = redis.call('HINCRBY', key.variant(variant), column, change)
  -- What is not counted is received as it is needed, so its books balance too.
  if after < 0 and column == 'available' and redis.call('HEXISTS', key.variant(variant), 'uncounted') == 1 then
    receive_stock(variant, -after, 'made to order')
  elseif (after == 0 or after == change) and (column == 'available' or column == 'set_aside') then
    reindex(load_variant(variant).label.handle)
    if column == 'available' and after > 0 then
      remind_of_stock(variant)
    end
  end
end

local function move_stock(variant, quantity, from, to)
  add_to_column(variant, from, -quantity)
  add_to_column(variant, to, quantity)
end

function receive_stock(variant, change, reason)
  local seq = announce('stock.adjusted', 'variant', variant)
  local receipt = { seq = seq, at = now, variant = variant, change = change, reason = reason }
  redis.call('RPUSH', key.receipts(), cjson.encode(receipt))
  add_to_column(variant, 'received', change)
  add_to_column(variant, 'available', change)
end
