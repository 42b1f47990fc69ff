#!lua
-- Gives a shopper a ticket: before a draw's opening a place in it, and after any sale's opening a
-- place at the back of the waiting list.
-- Arguments: shopper, sale, request as JSON, rate limits as JSON, ticket id, its rank in the draw,
--   their network as JSON
-- Outcomes: ok(ticket id), the same one while it waits or its order is live; rate_limited;
--   not_found; invalid; closed; sign_in_required; forbidden; not_open
-- @include limit, admission

local shopper, sale_id, request_json, limits, ticket_id, rank, network_json = unpack(ARGV)
local sale, request, network = load_sale(sale_id), cjson.decode(request_json), read_network(network_json)

local too_fast = over_limits(limits)
if too_fast or not sale then
  return too_fast or refuse('not_found', 'sale')
end

local mine = lapse_if_due(sale, latest_order(sale, shopper))
local participation, hold = load_participation(sale, shopper), mine and is_live(mine) and mine
local has_order = hold and not is_further_piece(sale, hold, request)
if participation.ticket and (has_order or (is_waiting(participation) and not is_over(sale))) then
  return ok(participation.ticket.id)
elseif has_order then
  return refuse('forbidden', 'order')
end

local refusal = check_admission(sale, shopper, participation, request) or (hold and check_room(sale, hold, request))
if refusal then
  return refusal
elseif now < sale.opens_at and sale.mode ~= 'draw' then
  return refuse('not_open')
elseif sale.is_paused and now >= sale.opens_at then
  return refuse('not_open', 'paused')
end

spend_entry(sale, shopper, participation, request)
note_network(sale, shopper, network)
note_interest(sale, shopper, request)
local seq = announce('ticket.entered', 'shopper', shopper, 'sale', sale.id)
local lot = not sale.awaits_draw and free_lot(sale, request)
-- Units that are lying there go at a rush's pace, or the list would be a way around it.
local is_free = not hold and (lot or (not sale.awaits_draw and most_available(sale, request) > 0))
local may_start_at = is_free and next_start(sale, shopper, network) or now
if is_free then
  count_start(sale, shopper, network, may_start_at)
end
if lot and may_start_at == now then
  -- There is nothing to wait for, so this is a claim, with a claim's shorter hold.
  participation.ticket = { id = ticket_id }
  hold_units(sale, shopper, lot, request, sale.hold_seconds, hold)
else
  local share = network and share_of(sale, network.scale)
  request.id, request.code = ticket_id, nil
  request.turn = now < sale.opens_at and '0' .. rank or string.format('1%015d', seq)
  if now < sale.opens_at then
    redis.call('ZADD', key.sale_draw(sale.id), 0, draw_member(request))
    participation.draw_ticket = ticket_id
  elseif may_start_at > now or (share and not take_share('sale:' .. sale.id, network.ids, share, shopper)) then
    request.turn, request.not_before = '2' .. request.turn, may_start_at > now and may_start_at or nil
    count_turned_away(sale)
  end
  participation.ticket = request
  join_list(sale, shopper, request)
  redis.call('ZADD', key.shopper_sales(shopper), now, sale.id)
end
save_participation(sale, shopper, participation)

-- Fewer units than were wanted may be lying there.
if not sale.awaits_draw then
  serve_waiting(sale)
end
return ok(ticket_id)
