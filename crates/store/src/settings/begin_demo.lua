#!lua
-- Marks the shop as a demo, if it has never had a product.
-- Outcome: ok

if redis.call('EXISTS', key.variant_count()) == 0 then
  redis.call('HSETNX', key.settings(), 'demo', 'filling')
end
return ok(nil)
