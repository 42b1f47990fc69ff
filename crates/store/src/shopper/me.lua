#!lua flags=no-writes
-- Reads what every page shows about a shopper.
-- Arguments: shopper
-- Outcome: ok(nickname, address, units in the cart, standings in their latest sales)
-- @include waiting_list

local SALES_SHOWN = 20

local shopper = ARGV[1]

local function describe_ticket(sale, ticket, order)
  local lots = lots_for(sale, ticket)
  local is_withdrawn = #lots > 0 and not is_any_offered(lots)
  local label = #lots == 1 and cjson.decode(lots[1].label) or {}
  local shown = {
    id = ticket.id, is_all_sold = false, changes_at = sale.closes_at,
    quantity = ticket.quantity or 0, option = label.option or '', option_zh = label.option_zh or '',
    is_in_draw = (ticket.turn or ''):sub(1, 1) == '0',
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
      unsold = unsold + lot.stock - sale_count(sale, lot.variant, 'sold')
    end
    shown.fate = sale.awaits_draw and 'entered' or 'waiting'
    shown.place, shown.is_all_sold = ahead + 1, unsold == 0
  end
  return shown
end

local function describe_participation(sale)
  local participation, order = load_participation(sale, shopper), latest_order(sale, shopper)
  return {
    sale = sale.id, label = cjson.decode(redis.call('HGET', key.product(sale.handle), 'label')),
    order = order and { id = order.id, number = order.number, state = order.state, expires_at = order.expires_at } or nil,
    ticket = participation.ticket and describe_ticket(sale, participation.ticket, order),
    draw_ticket = participation.draw_ticket, is_invited = participation.invited == true, may_try = may_try(participation),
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
