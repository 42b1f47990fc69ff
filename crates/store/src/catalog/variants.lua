#!lua flags=no-writes
-- Reads a product's variants, with their prices and stock.
-- Arguments: handle
-- Outcome: ok(variants)
-- @include stock

local handle = ARGV[1]

local variants = {}
for i, id in ipairs(cjson.decode(redis.call('HGET', key.product(handle), 'variants') or '[]')) do
  local variant = load_variant(id)
  variants[i] = {
    id = id, price = variant.price, available = variant.available,
    option = variant.label.option or '', option_zh = variant.label.option_zh or '',
  }
end
return ok(list(variants))
