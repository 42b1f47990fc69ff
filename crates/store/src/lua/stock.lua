-- A variant's books: received = available + set_aside + held + sold.
-- Units only ever move from one column to another, so the sum cannot drift.
-- @include events, search_index, job

-- A variant is hidden if it was removed from its product, or the product is not published.
local function load_variant(id)
  local label, price, available, hidden, tax =
    unpack(redis.call('HMGET', key.variant(id), 'label', 'price', 'available', 'hidden', 'tax'))
  return label and
    { label = cjson.decode(label), price = tonumber(price), available = tonumber(available), is_hidden = hidden == '1', tax = tax or nil }
end

local function add_to_column(variant, column, change)
  local after = redis.call('HINCRBY', key.variant(variant), column, change)
  if (column == 'available' or column == 'set_aside') and (after == 0 or after == change) then
    reindex(load_variant(variant).label.handle)
    if column == 'available' and after > 0 and redis.call('EXISTS', key.reminded('variant.' .. variant)) == 1 then
      enqueue('remind:variant.' .. variant, now)
    end
  end
end

local function move_stock(variant, quantity, from, to)
  add_to_column(variant, from, -quantity)
  add_to_column(variant, to, quantity)
end

local function receive_stock(variant, change, reason)
  local seq = announce('stock.adjusted', 'variant', variant)
  local receipt = { seq = seq, at = now, variant = variant, change = change, reason = reason }
  redis.call('RPUSH', key.receipts(), cjson.encode(receipt))
  add_to_column(variant, 'received', change)
  add_to_column(variant, 'available', change)
end
