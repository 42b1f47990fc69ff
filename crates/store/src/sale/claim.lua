#!lua
-- Holds units of a flash sale for a shopper. Redis runs one script at a time, so nobody can come
-- between the look at the stock and the taking of it, and the winner is recorded in the same step.
-- Arguments: shopper, sale, variant or '' for any, quantity, the new order's id and secret
-- Outcomes: ok(order), the same one while it is live; not_found; not_open; closed; invalid; sold_out
-- @include sale

local shopper, sale_id, variant, quantity_text, order_id, secret = unpack(ARGV)
local quantity = tonumber(quantity_text)

local sale = load_sale(sale_id)
if not sale then
  return refuse('not_found', 'sale')
end
local lots = {}
for _, lot in ipairs(sale.lots) do
  if variant == '' or variant == lot.variant then
    table.insert(lots, lot)
  end
end

-- A repeat gets the order it already has, and uses up nothing.
local mine = load_order(redis.call('HGET', key.sale_claims(sale.id), shopper))
if mine then
  lapse_if_due(sale, mine)
  if is_live(mine) or mine.id == order_id then
    return ok(mine)
  end
end

if #lots == 0 then
  return refuse('invalid', 'variant', 'not_a_choice')
elseif quantity > sale.limit then
  return refuse('invalid', 'quantity', { too_large = sale.limit })
elseif now < sale.opens_at then
  return refuse('not_open')
elseif now >= sale.closes_at then
  return refuse('closed')
end

local function lot_with_enough()
  for _, lot in ipairs(lots) do
    if sale_count(sale, lot.variant, 'available') >= quantity then
      return lot
    end
  end
end

-- Before saying no, take back any units whose holds have lapsed.
local lot = lot_with_enough() or (tend_sale(sale) and lot_with_enough())
if not lot then
  return refuse('sold_out')
end
return ok(hold_units(sale, shopper, lot, quantity, order_id, secret))
