#!lua flags=no-writes
-- Takes the snapshot from which a server refuses claims without asking Redis.
-- Arguments: sale
-- Outcomes: ok(snapshot); not_found
-- @include deadlines

-- Each server is to keep a list of them, which it reads a page at a time.
local MAX_CLAIMANTS = 500000

local sale = load_sale(ARGV[1])
if not sale then
  return refuse('not_found', 'sale')
end

local snapshot =
  { opens_at = sale.opens_at, closes_at = sale.closes_at, limit = sale.limit, entry = sale.entry, variants = {} }
local available = 0
for i, lot in ipairs(lots_of(sale)) do
  snapshot.variants[i] = lot.variant
  available = available + sale_count(sale, lot.variant, 'available')
end

local claims = key.sale_claims(sale.id)
if available == 0 and now < sale.closes_at and redis.call('HLEN', claims) <= MAX_CLAIMANTS then
  snapshot.sold_out_until = next_deadline(sale)
end
return ok(snapshot)
