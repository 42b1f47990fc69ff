#!lua
-- Creates a sale, and sets its units aside so that carts cannot take them. One that has yet to open
-- can be given new terms, and keeps its mode, its seed and its tickets.
-- Arguments: sale id, terms as JSON, a seed and its commitment, which only a draw keeps, 1 to edit
-- Outcomes: ok, also when repeated; not_found; closed; forbidden; invalid, naming the field
-- @include sale

local MAX_PRODUCTS, MAX_VARIANTS_OF_ONE = 200, 20

local id, sale, is_edit = ARGV[1], cjson.decode(ARGV[2]), ARGV[5] == '1'
local before, lots = load_sale(id), sale.lots

if before and not is_edit then
  return ok(nil)
elseif is_edit and not before then
  return refuse('not_found', 'sale')
elseif before and now >= before.opens_at then
  return refuse('closed', 'terms')
elseif sale.closes_at <= now then
  return refuse('invalid', 'closes_at', 'too_early')
elseif sale.entry == 'email' and not has_mail() then
  return refuse('forbidden', 'mail')
end

local products, product_count, has_drafts, first_price = {}, 0, false, lots[1].price
sale.lots, sale.units = nil, 0
for _, lot in ipairs(lots) do
  local variant = load_variant(lot.variant)
  if not variant then
    return refuse('not_found', 'variant' .. lot.suffix)
  end
  local handle, at_hand = variant.label.handle, variant.available + (before and sale_count(before, lot.variant, 'available') or 0)
  lot.is_draft = variant.is_hidden and redis.call('HGET', key.variant(lot.variant), 'removed') ~= '1'
    and redis.call('HGET', key.product(handle), 'status') == 'draft'
  if variant.is_hidden and not lot.is_draft then
    return refuse('forbidden', 'status')
  elseif at_hand < lot.stock then
    return refuse('invalid', 'stock' .. lot.suffix, { too_large = at_hand })
  end
  lot.handle, product_count, products[handle] = handle, product_count + (products[handle] and 0 or 1), true
  lot.price = lot.price or (handle == lots[1].handle and first_price) or variant.price
  sale.handle, sale.units = sale.handle or (not lot.is_draft and handle or nil), sale.units + lot.stock
  has_drafts = has_drafts or lot.is_draft
end
sale.is_drop = product_count > 1 or nil
if product_count > MAX_PRODUCTS or (not sale.is_drop and #lots > MAX_VARIANTS_OF_ONE) then
  return refuse('invalid', 'pieces', { too_many = sale.is_drop and MAX_PRODUCTS or MAX_VARIANTS_OF_ONE })
elseif has_drafts and not sale.is_drop then
  return refuse('forbidden', 'status')
elseif not (sale.handle or sale.title) then
  return refuse('invalid', 'title', 'missing')
end

for _, lot in ipairs(before and lots_of(before) or {}) do
  move_stock(lot.variant, sale_count(before, lot.variant, 'available'), 'set_aside', 'available')
  redis.call('ZREM', key.product_sales(load_variant(lot.variant).label.handle), id)
  for _, column in ipairs({ 'available', 'stock', 'price', 'draft' }) do
    redis.call('HDEL', key.sale(id), lot.variant .. ':' .. column)
  end
end
local variants = {}
for i, lot in ipairs(lots) do
  variants[i] = lot.variant
  move_stock(lot.variant, lot.stock, 'available', 'set_aside')
  redis.call('HSET', key.sale(id), lot.variant .. ':available', lot.stock, lot.variant .. ':stock', lot.stock, lot.variant .. ':price', lot.price)
  redis.call('ZADD', key.product_sales(lot.handle), sale.opens_at, id)
  if lot.is_draft then
    redis.call('HSET', key.sale(id), lot.variant .. ':draft', lot.handle)
  end
end

sale.id = id
if before then
  sale.mode, sale.commitment, sale.created_seq = before.mode, before.commitment, before.created_seq
  sale.revision = announce('sale.controlled', 'sale', id)
  redis.call('INCR', key.sale_edits())
else
  sale.created_seq = announce('sale.created', 'sale', id)
  redis.call('RPUSH', key.sales(), id)
  if sale.mode == 'draw' then
    sale.commitment = ARGV[4]
    redis.call('HSET', key.sale(id), 'seed', ARGV[3])
  end
end
if has_drafts then
  enqueue('publish:' .. id, sale.opens_at)
end
redis.call('HSET', key.sale(id), 'terms', cjson.encode(sale), 'variants', cjson.encode(variants))
redis.call('ZADD', key.current_sales(), sale.opens_at, id)
redis.call('ZADD', key.deadlines(), sale.mode == 'draw' and sale.opens_at or sale.closes_at, id)
return ok(nil)
