#!lua
-- Puts a product's variants on sale, or changes them. Variants are matched by id, option or SKU.
-- Stock is received only for a new variant, so an edit never restores units sold meanwhile.
-- Arguments: the product's label as JSON, its status, the variants as JSON, the most variants allowed
-- Outcomes: ok(its SKUs); invalid, for too many variants, none, or two with one option
-- @include stock

local label, status, edits = cjson.decode(ARGV[1]), ARGV[2], cjson.decode(ARGV[3])
local product, max_variants = key.product(label.handle), tonumber(ARGV[4])

local function either(sent, stored)
  return sent == cjson.null and stored or sent ~= cjson.null and sent or nil
end

local variants, by_id, by_option, by_sku, listed = {}, {}, {}, {}, {}
for i, id in ipairs(cjson.decode(redis.call('HGET', product, 'variants') or '[]')) do
  local variant = load_variant(id)
  local sku, removed = unpack(redis.call('HMGET', key.variant(id), 'sku', 'removed'))
  variant.id, variant.sku, variant.remove = id, sku, removed == '1'
  variant.option, variant.option_zh = variant.label.option or '', variant.label.option_zh
  variants[i], by_id[id] = variant, variant
  if not variant.remove then
    table.insert(listed, variant)
    by_sku[sku] = by_sku[sku] == nil and sku ~= '' and variant
  end
  if not (variant.remove and by_option[variant.option]) then
    by_option[variant.option] = variant
  end
end

local first, named = edits[1], {}
if first.option == '' and first.id == cjson.null and #listed > 0 then
  -- No option was named, so the price is for the variant with that SKU, or else for all of them.
  local only = by_sku[first.sku] or (#listed == 1 and listed[1])
  if only then
    first.id, first.option = only.id, only.option
  else
    edits = {}
    for _, variant in ipairs(listed) do
      variant.price = first.price
    end
  end
elseif first.id == cjson.null then
  -- A product that gains options keeps its stock, as the first of them.
  by_option[first.option] = by_option[first.option] or by_option['']
end
for _, edit in ipairs(edits) do
  named[by_id[edit.id] or by_option[edit.option] or edit] = true
end

for _, edit in ipairs(edits) do
  local renamed = not named[by_sku[edit.sku] or false] and by_sku[edit.sku]
  local variant = by_id[edit.id] or by_option[edit.option] or renamed
  if not variant or variant.is_edited then
    variant = { available = 0 }
    table.insert(variants, variant)
  end
  variant.option, variant.price, variant.remove, variant.is_edited = edit.option, edit.price, edit.remove, true
  variant.option_zh, variant.sku = either(edit.option_zh, variant.option_zh), either(edit.sku, variant.sku)
  variant.stock = (edit.resets_stock or not variant.id) and edit.stock
end

local options = {}
for _, variant in ipairs(variants) do
  if not variant.remove and options[variant.option] then
    return refuse('invalid', 'option', 'repeated')
  end
  options[variant.option] = options[variant.option] or not variant.remove or nil
end
if not next(options) then
  return refuse('invalid', 'option', 'missing')
elseif #variants > max_variants then
  return refuse('invalid', 'option', { too_many = max_variants })
end

local ids, skus = {}, {}
for i, variant in ipairs(variants) do
  ids[i] = variant.id or tostring(redis.call('INCR', key.variant_count()))
  label.option, label.option_zh = variant.option, variant.option_zh
  redis.call('HSET', key.variant(ids[i]), 'label', cjson.encode(label), 'price', variant.price,
    'sku', variant.sku or '', 'removed', variant.remove and 1 or 0,
    'hidden', (variant.remove or status ~= 'published') and 1 or 0)
  if variant.stock and (not variant.id or variant.stock ~= variant.available) then
    receive_stock(ids[i], variant.stock - variant.available, variant.id and 'import' or 'opening stock')
  end
  if variant.sku and variant.sku ~= '' then
    table.insert(skus, variant.sku)
  end
end
redis.call('HSET', product, 'label', ARGV[1], 'status', status, 'variants', cjson.encode(ids))
return ok(list(skus))
