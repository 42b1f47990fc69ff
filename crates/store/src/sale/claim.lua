#!lua
-- Holds units of a flash sale for a shopper. Redis runs one script at a time, so nobody can come
-- between the look at the stock and the taking of it, and the winner is recorded in the same step.
-- Arguments: shopper, sale, request as JSON, rate limits as JSON
-- Outcomes: ok(order), the same one while it is live; rate_limited; not_found; invalid; closed;
--   sign_in_required; forbidden; not_open; sold_out
-- @include limit, admission

local shopper, sale_id, request_json, limits = unpack(ARGV)
local sale, request = load_sale(sale_id), cjson.decode(request_json)

local too_fast = over_limits(limits)
if too_fast or not sale then
  return too_fast or refuse('not_found', 'sale')
end

-- A repeat gets the order it already has, and uses up nothing.
local mine = lapse_if_due(sale, latest_order(sale, shopper))
if mine and (is_live(mine) or mine.id == request.order) then
  return ok(mine)
end

local participation = load_participation(sale, shopper)
local refusal = check_admission(sale, shopper, participation, request)
if refusal then
  return refusal
elseif sale.is_paused and now >= sale.opens_at then
  return refuse('not_open', 'paused')
elseif now < sale.opens_at or sale.awaits_draw then
  return refuse('not_open')
end

local lot = free_lot(sale, request)
-- Looking may have served the waiting list, and this shopper in it.
local served = is_waiting(participation) and latest_order(sale, shopper)
if served and is_live(served) then
  return ok(served)
elseif not lot then
  return refuse_sold_out(sale, request)
end

spend_invitation(sale, participation, request)
if next(participation) then
  drop_ticket(sale, shopper, participation)
  save_participation(sale, shopper, participation)
end
return ok(hold_units(sale, shopper, lot, request, sale.hold_seconds))
