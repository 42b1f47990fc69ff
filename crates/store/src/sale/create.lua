#!lua
-- Creates a sale, and sets its units aside so that carts cannot take them.
-- Arguments: sale id, terms as JSON, a seed and its commitment, which only a draw keeps
-- Outcomes: ok, also when repeated; not_found; invalid, naming the field
-- @include stock

local id, sale = ARGV[1], cjson.decode(ARGV[2])

if redis.call('EXISTS', key.sale(id)) == 1 then
  return ok(nil)
elseif sale.closes_at <= now then
  return refuse('invalid', 'closes_at', 'too_early')
end
for _, lot in ipairs(sale.lots) do
  local variant = load_variant(lot.variant)
  if not variant then
    return refuse('not_found', 'variant' .. lot.suffix)
  elseif variant.is_hidden then
    return refuse('forbidden', 'status')
  elseif variant.label.handle ~= (sale.handle or variant.label.handle) then
    return refuse('invalid', 'variant' .. lot.suffix, 'not_a_choice')
  elseif variant.available < lot.stock then
    return refuse('invalid', 'stock' .. lot.suffix, { too_large = variant.available })
  end
  sale.handle, lot.suffix = variant.label.handle, nil
end

for _, lot in ipairs(sale.lots) do
  move_stock(lot.variant, lot.stock, 'available', 'set_aside')
  redis.call('HSET', key.sale(id), lot.variant .. ':available', lot.stock)
end
if sale.mode == 'draw' then
  sale.commitment = ARGV[4]
  redis.call('HSET', key.sale(id), 'seed', ARGV[3])
end
sale.id, sale.created_seq = id, announce('sale.created', 'sale', id)
redis.call('HSET', key.sale(id), 'terms', cjson.encode(sale))
redis.call('RPUSH', key.sales(), id)
redis.call('ZADD', key.current_sales(), sale.opens_at, id)
redis.call('ZADD', key.product_sales(sale.handle), sale.opens_at, id)
redis.call('ZADD', key.deadlines(), sale.mode == 'draw' and sale.opens_at or sale.closes_at, id)
return ok(nil)
