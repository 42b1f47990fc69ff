-- A variant's books: received = available + set_aside + held + sold.
-- Units only ever move from one column to another, so the sum cannot drift.
-- @include clock, events

-- A variant is hidden if it was removed from its product, or the product is not published.
local function load_variant(id)
  local label, price, available, hidden =
    unpack(redis.call('HMGET', key.variant(id), 'label', 'price', 'available', 'hidden'))
  return label and
    { label = cjson.decode(label), price = tonumber(price), available = tonumber(available), is_hidden = hidden == '1' }
end

local function move_stock(variant, quantity, from, to)
  redis.call('HINCRBY', key.variant(variant), from, -quantity)
  redis.call('HINCRBY', key.variant(variant), to, quantity)
end

local function receive_stock(variant, change, reason)
  local seq = announce('stock.adjusted', 'variant', variant)
  local receipt = { seq = seq, at = now, variant = variant, change = change, reason = reason }
  redis.call('RPUSH', key.receipts(), cjson.encode(receipt))
  redis.call('HINCRBY', key.variant(variant), 'received', change)
  redis.call('HINCRBY', key.variant(variant), 'available', change)
end
