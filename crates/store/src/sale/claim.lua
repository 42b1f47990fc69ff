#!lua
-- Holds units of a flash sale for a shopper. Redis runs one script at a time, so nobody can come
-- between the look at the stock and the taking of it, and the winner is recorded in the same step.
-- Arguments: shopper, sale, request as JSON, rate limits as JSON, their network as JSON
-- Outcomes: ok(order), the same one while it is live, which in a drop gains pieces;
--   rate_limited; not_found; invalid; closed; sign_in_required; forbidden; not_open; sold_out
-- @include limit, admission
-- @batched 5

local shopper, sale_id, request_json, limits, network_json = unpack(ARGV)
local sale, request, network = load_sale_once(sale_id), cjson.decode(request_json), read_network(network_json)

local too_fast = over_limits(limits)
if too_fast or not sale then
  return too_fast or refuse('not_found', 'sale')
end

-- A repeat gets the order it already has, and uses up nothing.
local mine = lapse_if_due(sale, latest_order(sale, shopper))
local hold = mine and is_live(mine) and mine
if mine and (mine.id == request.order or (hold and not is_further_piece(sale, hold, request))) then
  return ok(mine)
end

local participation = load_participation(sale, shopper)
local refusal = check_admission(sale, shopper, participation, request)
  or (hold and check_room(sale, hold, request))
if refusal then
  return refusal
elseif sale.is_paused and now >= sale.opens_at then
  return refuse('not_open', 'paused')
elseif now < sale.opens_at or sale.awaits_draw then
  return refuse('not_open')
end

note_interest(sale, shopper, request)
local lot = free_lot(sale, request)
-- Looking may have served the waiting list, and this shopper in it.
if is_waiting(participation) and not is_waiting(load_participation(sale, shopper)) and live_order(sale, shopper) then
  return ok(live_order(sale, shopper))
elseif not lot then
  return refuse_sold_out(sale, request)
elseif hold then
  hold_units(sale, shopper, lot, request, nil, hold)
  end_wait_after(sale, hold, participation)
  return ok(hold)
end

-- New cookies are free, so only a few shoppers of one network may start a hold in ten minutes.
local may_start_at = next_start(sale, shopper, network)
if may_start_at > now then
  count_turned_away(sale)
  return { 'rate_limited', cjson.encode({ field = 'network', wait_ms = may_start_at - now }) }
end

count_start(sale, shopper, network, now)
note_network(sale, shopper, network)
spend_entry(sale, shopper, participation, request)
hold = hold_units(sale, shopper, lot, request, sale.hold_seconds)
if next(participation) then
  end_wait_after(sale, hold, participation)
end
return { 'ok', saved[hold] }
