-- The draw and the waiting list are one line. A sale has a sorted set for each variant and one
-- for `any`, with all scores equal, so Redis keeps each in the order of its members' text.
-- A member starts with its ticket's turn: `0` and its rank in the draw, or `1` and when it came.
-- So a draw is in order before it opens, and making it is only serving the line.
-- @include sale

-- For the whole script, so that a large draw never keeps other callers waiting for long.
local turns_left = 50

local function line_of(sale, shopper, ticket)
  return key.sale_line(sale.id, ticket.variant), ticket.turn .. ':' .. shopper
end

local function first_in_line(sale, variant)
  return sale.waiting > 0 and redis.call('ZRANGE', key.sale_line(sale.id, variant), 0, 0)[1]
end

local function join_line(sale, shopper, ticket)
  local line, member = line_of(sale, shopper, ticket)
  redis.call('ZADD', line, 0, member)
  sale.waiting = redis.call('HINCRBY', key.sale(sale.id), 'waiting', 1)
end

local function step_out(sale, shopper, ticket)
  if redis.call('ZREM', line_of(sale, shopper, ticket)) == 1 then
    sale.waiting = redis.call('HINCRBY', key.sale(sale.id), 'waiting', -1)
  end
end

local function is_in_line(standing)
  return standing.ticket and standing.ticket.turn
end

local function draw_member(ticket)
  return ticket.turn:sub(2) .. ':' .. ticket.id
end

-- Gives up a ticket. After the opening it stays in the draw's record, which must not change.
local function drop_ticket(sale, shopper, standing)
  if is_in_line(standing) then
    step_out(sale, shopper, standing.ticket)
    if now < sale.opens_at then
      redis.call('ZREM', key.sale_draw(sale.id), draw_member(standing.ticket))
      standing.draw_ticket = nil
    end
  end
  standing.ticket = nil
end

-- The earliest ticket that available units can serve: its member, a lot, and that lot's units.
local function next_in_line(sale)
  if sale.waiting == 0 or now < sale.opens_at or sale.is_paused or is_over(sale) then
    return nil
  end
  local for_any, best, best_lot, best_units = first_in_line(sale, 'any')
  for _, lot in ipairs(sale.lots) do
    local units = sale_count(sale, lot.variant, 'available')
    local member = units > 0 and first_in_line(sale, lot.variant)
    if units > 0 and for_any and not (member and member < for_any) then
      member = for_any
    end
    if member and (not best or member < best or (member == best and units > best_units)) then
      best, best_lot, best_units = member, lot, units
    end
  end
  return best, best_lot, best_units
end

-- Gives available units to those in line, as holds. Someone who wants more than is left gets what
-- is left, so nobody is ever passed over. Whatever does not fit in this script, a sweep does.
local function serve_line(sale)
  while true do
    local member, lot, units = next_in_line(sale)
    if not member then
      return
    elseif turns_left == 0 then
      return redis.call('ZADD', key.deadlines(), 'LT', now, sale.id)
    end
    turns_left = turns_left - 1
    local shopper = member:match(':(.*)')
    local standing = load_standing(sale, shopper)
    local ticket = standing.ticket
    step_out(sale, shopper, ticket)
    ticket.quantity = math.min(ticket.quantity, units)
    hold_units(sale, shopper, lot, ticket, sale.list_hold_seconds)
    standing.ticket = { id = ticket.id }
    save_standing(sale, shopper, standing)
  end
end
