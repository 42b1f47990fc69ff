#!lua
-- Puts a product's variants on sale, or changes their prices. Variants are matched by option.
-- Stock is received only for a new variant, so an edit never restores units sold meanwhile.
-- Arguments: the product's label as JSON, the variants as JSON, the most variants allowed
-- Outcomes: ok; invalid, for too many variants
-- @include stock

local label, edits, most_variants = cjson.decode(ARGV[1]), cjson.decode(ARGV[2]), tonumber(ARGV[3])
local product = key.product(label.handle)

local variants, by_option = {}, {}
for _, id in ipairs(cjson.decode(redis.call('HGET', product, 'variants') or '[]')) do
  local stored = load_variant(id)
  local variant = { id = id, price = stored.price, option = stored.label.option, option_zh = stored.label.option_zh }
  table.insert(variants, variant)
  by_option[variant.option or ''] = variant
end

if edits[1].option == '' and #variants > 0 then
  -- No option was named, so the price is for all of them.
  for _, variant in ipairs(variants) do
    variant.price = edits[1].price
  end
else
  -- A product that gains options keeps its stock, as the first of them.
  by_option[edits[1].option] = by_option[edits[1].option] or by_option['']
  for _, edit in ipairs(edits) do
    local variant = by_option[edit.option]
    if not variant then
      variant = { stock = edit.stock }
      table.insert(variants, variant)
    end
    variant.option, variant.price = edit.option, edit.price
    if edit.option_zh ~= cjson.null then
      variant.option_zh = edit.option_zh
    end
  end
end

if #variants > most_variants then
  return refuse('invalid', 'option', { too_many = most_variants })
end

redis.call('HSET', product, 'label', ARGV[1])
local ids = {}
for i, variant in ipairs(variants) do
  ids[i] = variant.id or tostring(redis.call('INCR', key.variant_count()))
  label.option, label.option_zh = variant.option, variant.option_zh
  redis.call('HSET', key.variant(ids[i]), 'label', cjson.encode(label), 'price', variant.price)
  if not variant.id then
    receive_stock(ids[i], variant.stock, 'opening stock')
  end
end
redis.call('HSET', product, 'variants', cjson.encode(ids))
announce('product.saved', 'handle', label.handle)
return ok(nil)
