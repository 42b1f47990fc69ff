#!lua flags=no-writes
-- Reads a draw's commitment and, once the till's own clock has frozen the entries, its seed.
-- Arguments: sale
-- Outcomes: ok(commitment, seed or nil); not_found, also for a sale that is no draw
-- @include sale

local sale = load_sale(ARGV[1])
if not sale or sale.mode ~= 'draw' then
  return refuse('not_found', 'id')
end
local seed = now >= sale.opens_at and redis.call('HGET', key.sale(sale.id), 'seed') or nil
return ok({ commitment = sale.commitment, seed = seed })
