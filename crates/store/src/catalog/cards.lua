#!lua flags=no-writes
-- Sums up products for a list: the range of their prices, and the units available.
-- Arguments: handles
-- Outcome: ok(cards)

local cards = {}
for _, handle in ipairs(ARGV) do
  local label, status, variants = unpack(redis.call('HMGET', key.product(handle), 'label', 'status', 'variants'))
  if label then
    local card = { handle = handle, label = cjson.decode(label), status = status, highest_price = 0, available = 0 }
    for _, id in ipairs(cjson.decode(variants)) do
      local price, available, removed = unpack(redis.call('HMGET', key.variant(id), 'price', 'available', 'removed'))
      if removed ~= '1' then
        card.lowest_price = math.min(card.lowest_price or price, price)
        card.highest_price = math.max(card.highest_price, price)
        card.available = card.available + available
      end
    end
    table.insert(cards, card)
  end
end
return ok(list(cards))
