#!lua flags=no-writes
-- Reads a draw's commitment and, once the till's own clock has frozen the entries, its seed.
-- One that was called off has no order to reveal.
-- Arguments: sale
-- Outcomes: ok(commitment, seed or nil, how many tickets were removed); not_found, also for a sale that is no draw
-- @include sale

local sale = load_sale(ARGV[1])
if not sale or sale.mode ~= 'draw' then
  return refuse('not_found', 'id')
end
local is_drawn = now >= sale.opens_at and sale.opens_at < sale.closes_at
local seed = is_drawn and redis.call('HGET', key.sale(sale.id), 'seed') or nil
return ok({ commitment = sale.commitment, seed = seed, removed = tonumber(redis.call('HGET', key.sale(sale.id), 'removed')) })
