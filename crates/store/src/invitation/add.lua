#!lua
-- Adds invitation codes to a sale.
-- Arguments: sale, then the codes
-- Outcomes: ok; not_found; invalid, if the sale is not by invitation; closed
-- @include sale

local sale = load_sale(ARGV[1])
if not sale then
  return refuse('not_found', 'sale')
elseif sale.entry ~= 'invitation' then
  return refuse('invalid', 'sale', 'not_a_choice')
elseif now >= sale.closes_at then
  return refuse('closed')
end

for i = 2, #ARGV do
  redis.call('HSETNX', key.sale_invitations(sale.id), ARGV[i], 'unused')
end
return ok(nil)
