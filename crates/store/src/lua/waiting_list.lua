-- The draw and the waiting list are one list. A sale has a sorted set for each variant and one
-- for `any`, with all scores equal, so Redis keeps each in the order of its members' text.
-- A member starts with its ticket's turn: `0` and its rank in the draw, or `1` and when it came.
-- So a draw is in order before it opens, and making it is only serving the list.
-- A ticket that is past its network's share has a `2` put in front, which is behind all others.
-- @include hold, sale_share

-- For the whole script, so that a large draw never keeps other callers waiting for long.
local turns_left = 50

local function list_entry(sale, shopper, ticket)
  return key.waiting_list(sale.id, ticket.variant), ticket.turn .. ':' .. shopper
end

local function first_waiting(sale, variant)
  return sale.waiting > 0 and redis.call('ZRANGE', key.waiting_list(sale.id, variant), 0, 0)[1]
end

local function join_list(sale, shopper, ticket)
  if (ticket.not_before or 0) > now then
    redis.call('ZADD', key.sale_deferred(sale.id), ticket.not_before, shopper)
    return redis.call('ZADD', key.deadlines(), 'LT', ticket.not_before, sale.id)
  elseif sale.awaits_shares then
    redis.call('HSET', key.sale_entrants(sale.id), ticket.id, shopper)
  end
  local waiting_list, member = list_entry(sale, shopper, ticket)
  redis.call('ZADD', waiting_list, 0, member)
  sale.waiting = redis.call('HINCRBY', key.sale(sale.id), 'waiting', 1)
end

local function leave_list(sale, shopper, ticket)
  if redis.call('ZREM', list_entry(sale, shopper, ticket)) == 1 then
    sale.waiting = redis.call('HINCRBY', key.sale(sale.id), 'waiting', -1)
  elseif ticket.not_before then
    redis.call('ZREM', key.sale_deferred(sale.id), shopper)
  end
end

local function is_waiting(participation)
  return participation.ticket and participation.ticket.turn
end

local function draw_member(ticket)
  return ticket.turn:sub(2) .. ':' .. ticket.id
end

-- Gives up a ticket. After the opening it stays in the draw's record, which must not change.
local function drop_ticket(sale, shopper, participation)
  if is_waiting(participation) then
    leave_list(sale, shopper, participation.ticket)
    if now < sale.opens_at then
      redis.call('ZREM', key.sale_draw(sale.id), draw_member(participation.ticket))
      redis.call('HDEL', key.sale_entrants(sale.id), participation.ticket.id)
      participation.draw_ticket = nil
    end
  end
  participation.ticket = nil
end

-- The earliest ticket that available units can serve: its member, a lot, and that lot's units.
local function next_waiting(sale)
  if sale.waiting == 0 or now < sale.opens_at or sale.awaits_shares or sale.is_paused or is_over(sale) then
    return nil
  end
  local for_any, best, best_lot, best_units = first_waiting(sale, 'any')
  for _, lot in ipairs(lots_of(sale)) do
    local units = sale_count(sale, lot.variant, 'available')
    local member = units > 0 and first_waiting(sale, lot.variant)
    if units > 0 and for_any and not (member and member < for_any) then
      member = for_any
    end
    if member and (not best or member < best or (member == best and units > best_units)) and is_offered(sale, lot) then
      best, best_lot, best_units = member, lot, units
    end
  end
  return best, best_lot, best_units
end

-- Gives available units to those who wait, as holds. Someone who wants more than is left gets what
-- is left, so nobody is ever passed over. Whatever does not fit in this script, a sweep does.
local function serve_waiting(sale)
  while true do
    local member, lot, units = next_waiting(sale)
    if not member then
      return
    elseif turns_left <= 0 then
      return redis.call('ZADD', key.deadlines(), 'LT', now, sale.id)
    end
    turns_left = turns_left - 1 - #sale.lots / 20
    local shopper = member:match(':(.*)')
    local participation = load_participation(sale, shopper)
    local ticket, hold = participation.ticket, sale.is_drop and live_order(sale, shopper)
    leave_list(sale, shopper, ticket)
    ticket.quantity, participation.ticket = math.min(ticket.quantity, units, sale.limit - units_in(hold)), nil
    if ticket.quantity > 0 and (not hold or can_repack(sale, hold)) then
      if hold then
        hold.expires_at = math.max(hold.expires_at, now + sale.list_hold_seconds * 1000)
        reschedule(hold, sale, hold.expires_at)
      end
      hold = hold_units(sale, shopper, lot, ticket, sale.list_hold_seconds, hold)
      if has_email(shopper) then
        enqueue_mail('urgent', 'won:' .. hold.id)
      end
      participation.ticket = { id = ticket.id }
    end
    save_participation(sale, shopper, participation)
  end
end
