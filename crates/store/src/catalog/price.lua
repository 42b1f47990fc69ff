#!lua
-- Puts a product's variants on sale, or changes them. Variants are matched by id, option or SKU.
-- Stock is set only for a variant that is new, comes back or starts to be counted, so an edit never restores units sold meanwhile.
-- Arguments: the product's label as JSON, its status, the variants as JSON, the most variants allowed,
--   its tax class
-- Outcomes: ok(its SKUs); invalid, for too many variants, none, two with one option, a
--   variant that would take another's name, or stock that is less than what is set aside and held
-- @include stock

local label, status, edits = cjson.decode(ARGV[1]), ARGV[2], cjson.decode(ARGV[3])
local product, max_variants, tax = key.product(label.handle), tonumber(ARGV[4]), ARGV[5]

local function either(sent, stored)
  return sent == cjson.null and stored or sent ~= cjson.null and sent or nil
end

local variants, by_id, by_option, by_sku, listed, names = {}, {}, {}, {}, {}, {}
for i, id in ipairs(cjson.decode(redis.call('HGET', product, 'variants') or '[]')) do
  local variant = load_variant(id)
  local sku, removed, picture, uncounted, available, set_aside, held =
    unpack(redis.call('HMGET', key.variant(id), 'sku', 'removed', 'picture', 'uncounted', 'available', 'set_aside', 'held'))
  variant.is_uncounted, variant.available, variant.reserved = uncounted ~= false, tonumber(available), (set_aside or 0) + (held or 0)
  variant.id, variant.sku, variant.remove, variant.picture = id, sku, removed == '1', picture or nil
  variant.position = variant.remove and max_variants + i or #listed + 1
  variant.option, variant.option_zh = variant.label.option or '', variant.label.option_zh
  variants[i], by_id[id] = variant, variant
  if not variant.remove then
    table.insert(listed, variant)
    names[variant.option] = variant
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

for i, edit in ipairs(edits) do
  local renamed = not named[by_sku[edit.sku] or false] and by_sku[edit.sku]
  local variant = by_id[edit.id] or by_option[edit.option] or renamed
  if not variant or variant.is_edited then
    variant = { available = 0, reserved = 0, position = 2 * max_variants + i }
    table.insert(variants, variant)
  end
  -- Stock and carts go with the variant, so trading names would trade those too.
  local namesake = names[edit.option]
  if variant.id and namesake and namesake ~= variant and not variant.remove and not edit.remove then
    return refuse('invalid', i == 1 and 'option' or 'option_' .. i, 'taken')
  end
  local comes_back = variant.remove and not edit.remove and edit.has_stock
  variant.position = either(edit.position, variant.position)
  variant.option, variant.price, variant.remove, variant.is_edited = edit.option, edit.price, edit.remove, true
  variant.option_zh, variant.sku = either(edit.option_zh, variant.option_zh), either(edit.sku, variant.sku)
  variant.picture = either(edit.picture, variant.picture)
  variant.stock = (not variant.id or variant.is_uncounted and edit.counted == true) and edit.stock
  if edit.resets_stock and edit.stock < variant.reserved then
    return refuse('invalid', 'stock', { too_small = variant.reserved })
  elseif edit.resets_stock then
    variant.stock = edit.stock - variant.reserved
  elseif comes_back then
    variant.stock = math.max(0, edit.stock - variant.reserved)
  end
  variant.is_uncounted = edit.counted == false or edit.counted ~= true and variant.is_uncounted
  variant.reason = edit.resets_stock and variant.id and 'import' or 'opening stock'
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

for i, variant in ipairs(variants) do
  variant.rank = variant.position + i / 10000
end
table.sort(variants, function(a, b) return a.rank < b.rank end)

local ids, skus, changes_sales, products_picture = {}, {}, false, label.picture
for i, variant in ipairs(variants) do
  ids[i] = variant.id or tostring(redis.call('INCR', key.variant_count()))
  label.option, label.option_zh = variant.option, variant.option_zh
  label.picture = variant.picture ~= '' and variant.picture or products_picture
  local is_hidden = variant.remove or (status ~= 'published' and status ~= 'unlisted')
  changes_sales = changes_sales or (variant.id and variant.is_hidden ~= is_hidden)
  redis.call('HSET', key.variant(ids[i]), 'label', cjson.encode(label), 'price', variant.price,
    'sku', variant.sku or '', 'removed', variant.remove and 1 or 0,
    'hidden', is_hidden and 1 or 0, 'picture', variant.picture or '')
  redis.call(unpack(tax == 'standard' and { 'HDEL', key.variant(ids[i]), 'tax' } or { 'HSET', key.variant(ids[i]), 'tax', tax }))
  if not variant.is_uncounted then
    redis.call('HDEL', key.variant(ids[i]), 'uncounted')
  elseif redis.call('HSET', key.variant(ids[i]), 'uncounted', 1) == 1 then
    remind_of_stock(ids[i])
  end
  if variant.stock and (not variant.id or variant.stock ~= variant.available) then
    receive_stock(ids[i], variant.stock - variant.available, variant.reason)
  end
  if variant.sku and variant.sku ~= '' then
    table.insert(skus, variant.sku)
  end
end
redis.call('HSET', product, 'label', ARGV[1], 'status', status, 'variants', cjson.encode(ids))
-- A sale gives out nothing that is hidden, and serves its waiting list when that comes back.
for _, sale in ipairs(changes_sales and redis.call('ZRANGE', key.product_sales(label.handle), 0, -1) or {}) do
  redis.call('ZADD', key.deadlines(), 'LT', now, sale)
  announce('sale.controlled', 'sale', sale)
end
return ok(list(skus))
