#!lua flags=no-writes
-- Reads a product's variants, with their prices and stock.
-- Arguments: handle, what is available of one that is not counted
-- Outcome: ok(variants)

local variants = {}
for _, id in ipairs(cjson.decode(redis.call('HGET', key.product(ARGV[1]), 'variants') or '[]')) do
  local label, price, available, set_aside, held, uncounted, sku, removed, picture = unpack(redis.call('HMGET',
    key.variant(id), 'label', 'price', 'available', 'set_aside', 'held', 'uncounted', 'sku', 'removed', 'picture'))
  label = cjson.decode(label)
  if removed ~= '1' then
    table.insert(variants, {
      id = id, price = tonumber(price), sku = sku, picture = picture or nil,
      available = tonumber(uncounted and ARGV[2] or available), is_uncounted = uncounted ~= false,
      reserved = (set_aside or 0) + (held or 0), option = label.option or '', option_zh = label.option_zh or '',
    })
  end
end
return ok(list(variants))
