#!lua
-- Holds units of a flash sale for a shopper. Redis runs one script at a time, so nobody can come
-- between the look at the stock and the taking of it, and the winner is recorded in the same step.
-- Arguments: shopper, sale, wish as JSON, rate limits as JSON
-- Outcomes: ok(order), the same one while it is live; rate_limited; not_found; invalid; closed;
--   sign_in_required; forbidden; not_open; sold_out
-- @include limit, admission

local shopper, sale_id, wish_json, limits = unpack(ARGV)
local sale, wish = load_sale(sale_id), cjson.decode(wish_json)

local too_fast = over_limits(limits)
if too_fast or not sale then
  return too_fast or refuse('not_found', 'sale')
end

-- A repeat gets the order it already has, and uses up nothing.
local mine = lapse_if_due(sale, latest_order(sale, shopper))
if mine and (is_live(mine) or mine.id == wish.order) then
  return ok(mine)
end

local standing = load_standing(sale, shopper)
local refusal = check_admission(sale, shopper, standing, wish)
if refusal then
  return refusal
elseif sale.is_paused and now >= sale.opens_at then
  return refuse('not_open', 'paused')
elseif now < sale.opens_at or sale.awaits_draw then
  return refuse('not_open')
end

local lot = free_lot(sale, wish)
-- Looking may have served the line, and this shopper in it.
local served = is_in_line(standing) and latest_order(sale, shopper)
if served and is_live(served) then
  return ok(served)
elseif not lot then
  return refuse('sold_out')
end

spend_invitation(sale, standing, wish)
if next(standing) then
  drop_ticket(sale, shopper, standing)
  save_standing(sale, shopper, standing)
end
return ok(hold_units(sale, shopper, lot, wish, sale.hold_seconds))
