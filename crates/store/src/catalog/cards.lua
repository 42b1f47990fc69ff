#!lua flags=no-writes
-- Sums up products for a list: the range of their prices, the units available, and if there are
-- none, a sale that has some.
-- Arguments: what is available of a variant that is not counted, handles
-- Outcome: ok(cards)

local cards, plenty = {}, table.remove(ARGV, 1)
for _, handle in ipairs(ARGV) do
  local label, status, variants = unpack(redis.call('HMGET', key.product(handle), 'label', 'status', 'variants'))
  if label then
    local card = { handle = handle, label = cjson.decode(label), status = status, highest_price = 0, available = 0 }
    local is_set_aside = false
    for _, id in ipairs(cjson.decode(variants)) do
      local price, available, set_aside, removed, uncounted =
        unpack(redis.call('HMGET', key.variant(id), 'price', 'available', 'set_aside', 'removed', 'uncounted'))
      if removed ~= '1' then
        card.lowest_price = math.min(card.lowest_price or price, price)
        card.highest_price = math.max(card.highest_price, price)
        card.available, is_set_aside = card.available + (uncounted and plenty or available), is_set_aside or tonumber(set_aside or 0) > 0
      end
    end
    card.sale = card.available == 0 and is_set_aside and redis.call('ZRANGE', key.product_sales(handle), 0, 0)[1] or nil
    table.insert(cards, card)
  end
end
return ok(list(cards))
