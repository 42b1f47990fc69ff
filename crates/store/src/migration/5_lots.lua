#!lua flags=allow-oom
-- Moves each sale's lots out of its terms, so that a claim reads only the one that it asks for.
-- Arguments: how many sales are done
-- Outcome: ok(the same, or nil at the end)

local AT_ONCE, done = 100, tonumber(ARGV[1])
local ids = redis.call('LRANGE', key.sales(), done, done + AT_ONCE - 1)
for _, id in ipairs(ids) do
  local terms, variants = cjson.decode(redis.call('HGET', key.sale(id), 'terms')), {}
  if terms.lots then
    terms.units = 0
    for i, lot in ipairs(terms.lots) do
      variants[i], terms.units = lot.variant, terms.units + lot.stock
      redis.call('HSET', key.sale(id), lot.variant .. ':price', lot.price, lot.variant .. ':stock', lot.stock)
    end
    terms.lots = nil
    redis.call('HSET', key.sale(id), 'terms', cjson.encode(terms), 'variants', cjson.encode(variants))
  end
end
return ok(#ids == AT_ONCE and done + AT_ONCE or nil)
