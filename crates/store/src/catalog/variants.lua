#!lua flags=no-writes
-- Reads a product's variants, with their prices and stock.
-- Arguments: handle
-- Outcome: ok(variants)

local variants = {}
for _, id in ipairs(cjson.decode(redis.call('HGET', key.product(ARGV[1]), 'variants') or '[]')) do
  local label, price, available, sku, removed =
    unpack(redis.call('HMGET', key.variant(id), 'label', 'price', 'available', 'sku', 'removed'))
  label = cjson.decode(label)
  if removed ~= '1' then
    table.insert(variants, {
      id = id, price = tonumber(price), available = tonumber(available), sku = sku,
      option = label.option or '', option_zh = label.option_zh or '',
    })
  end
end
return ok(list(variants))
