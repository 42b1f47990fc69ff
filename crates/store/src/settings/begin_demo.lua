#!lua
-- Marks the shop as a demo, with every feature on, if it has never had a product.
-- Outcome: ok

if redis.call('EXISTS', key.variant_count()) == 0 and redis.call('HSETNX', key.settings(), 'demo', 'filling') == 1 then
  redis.call('HSET', key.settings(), 'features', 'all')
end
return ok(nil)
