#!lua flags=allow-oom
-- Pauses a sale, resumes it, or brings its close forward to now. The next sweep does the rest.
-- While it is paused nobody gets a hold, but holds can be confirmed, and they still lapse.
-- Arguments: sale, `pause`, `resume` or `close`
-- Outcomes: ok; not_found; closed, except to closing it again
-- @include sale

local sale, control = load_sale(ARGV[1]), ARGV[2]
if not sale then
  return refuse('not_found', 'sale')
elseif now >= sale.closes_at then
  return control == 'close' and ok(nil) or refuse('closed')
elseif control == (sale.is_paused and 'pause' or 'resume') then
  return ok(nil)
end

local seq = announce('sale.controlled', 'sale', sale.id, 'control', control)
if control == 'pause' then
  redis.call('HSET', key.sale(sale.id), 'paused', 1)
elseif control == 'resume' then
  redis.call('HDEL', key.sale(sale.id), 'paused')
else
  local terms = cjson.decode(redis.call('HGET', key.sale(sale.id), 'terms'))
  -- A sale that closes as it opens was called off, and so is a draw that has given out nothing.
  local is_undrawn = sale.awaits_draw and redis.call('EXISTS', key.sale_claims(sale.id)) == 0
  terms.opens_at, terms.closes_at = is_undrawn and now or math.min(terms.opens_at, now), now
  redis.call('HSET', key.sale(sale.id), 'terms', cjson.encode(terms), 'drawn_seq', seq)
end
redis.call('ZADD', key.deadlines(), 'LT', now, sale.id)
return ok(nil)
