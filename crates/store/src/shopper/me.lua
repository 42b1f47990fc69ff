#!lua flags=no-writes
-- Reads what every page shows about a shopper.
-- Arguments: shopper
-- Outcome: ok(nickname, address, units in the cart, standings in their latest sales)
-- @include waiting_list

local SALES_SHOWN = 20

local shopper = ARGV[1]

local function describe_ticket(sale, ticket, order)
  -- Looking through all of a drop's pieces would be too slow for every waiting page.
  local is_for_any = ticket.variant == 'any'
  local lots = sale.is_drop and is_for_any and {} or lots_for(sale, ticket)
  local is_withdrawn = ticket.turn ~= nil and not (sale.is_drop and is_for_any) and not is_any_offered(sale, lots)
  local label = #lots == 1 and shown_label(sale, lots[1]) or {}
  local shown = {
    id = ticket.id, is_all_sold = false, changes_at = sale.closes_at,
    quantity = ticket.quantity or 0, option = label.option or '', option_zh = label.option_zh or '',
    is_in_draw = (ticket.turn or ''):find('^2?0') ~= nil, is_moved = (ticket.turn or ''):find('^2') ~= nil,
    variant = sale.is_drop and not is_for_any and ticket.variant or nil,
    is_called_off = sale.opens_at == sale.closes_at, is_withdrawn = is_withdrawn,
  }
  if not ticket.turn then
    shown.fate = order.state == 'expired' and 'lapsed' or 'won'
  elseif is_over(sale) then
    shown.fate = 'lost'
  elseif now < sale.opens_at then
    shown.fate, shown.changes_at = 'entered', sale.opens_at
  else
    local function ahead_for(variant)
      return redis.call('ZLEXCOUNT', key.waiting_list(sale.id, variant), '-', '(' .. ticket.turn)
    end
    local ahead, unsold = ahead_for('any'), 0
    for _, lot in ipairs(lots) do
      ahead = ahead + ahead_for(lot.variant)
      unsold = unsold + sale_count(sale, lot.variant, 'stock') - sale_count(sale, lot.variant, 'sold')
    end
    shown.fate = sale.awaits_draw and 'entered' or 'waiting'
    shown.place, shown.is_all_sold = ahead + 1, #lots > 0 and unsold == 0
  end
  return shown
end

local function describe_participation(sale)
  local participation, order = load_participation(sale, shopper), latest_order(sale, shopper)
  local pieces = {}
  for i, line in ipairs(sale.is_drop and order and order.lines or {}) do
    pieces[i] = line.variant
  end
  return {
    sale = sale.id, label = label_of(sale),
    order = order and { id = order.id, number = order.number, state = order.state, expires_at = order.expires_at, pieces = list(pieces) } or nil,
    ticket = participation.ticket and describe_ticket(sale, participation.ticket, order),
    draw_ticket = participation.draw_ticket, is_invited = participation.invited == true, may_try = may_try(participation),
    is_removed = participation.is_removed,
  }
end

local cart_units = 0
for _, quantity in ipairs(redis.call('HVALS', key.cart(shopper))) do
  cart_units = cart_units + quantity
end

local standings = {}
for i, sale_id in ipairs(redis.call('ZRANGE', key.shopper_sales(shopper), 0, SALES_SHOWN - 1, 'REV')) do
  standings[i] = describe_participation(load_sale(sale_id))
end

local nickname = redis.call('HGET', key.nicknames(), shopper) or nil
local email = redis.call('HGET', key.emails(), shopper)
return ok({ nickname = nickname, email = email and cjson.decode(email) or nil, cart_units = cart_units, standings = list(standings) })
