#!lua flags=no-writes
-- Reads variants' SKUs.
-- Arguments: variants
-- Outcome: ok(variant to SKU)

local skus = {}
for _, id in ipairs(ARGV) do
  skus[id] = redis.call('HGET', key.variant(id), 'sku') or nil
end
return ok(skus)
