#!lua flags=allow-oom
-- Turns a hold into a placed order, if its deadline has not passed.
-- One whose payment page is open is frozen, and comes back as it is.
-- The deadline is checked in the same step as the write, so a unit never has two owners.
-- Arguments: shopper, order, placement as JSON, today as JSON
-- Outcomes: ok(order), also when repeated; not_found; hold_expired; price_changed;
--   insufficient_credit; forbidden, for a second order to one address or phone
-- @include deadlines, placement

local shopper, id, placement_json, today_json = unpack(ARGV)
local placement, today = cjson.decode(placement_json), read_today(today_json)

local order = load_order(id)
if not order or order.shopper ~= shopper then
  return refuse('not_found', 'order')
elseif UNITS[order.state] == 'sold' then
  return ok(order)
elseif not today then
  return wrong_day()
end

local sale = order.sale and load_sale(order.sale)
lapse_if_due(sale, order)
if not may_become(order, 'placed', 'shopper') then
  return refuse('hold_expired')
elseif order.pay_url then
  return ok(order)
end
local refusal = check_placement(shopper, placement, order.lines)
if refusal then
  return refusal
end
local recipient = sale and sale.one_per_address and placement.recipient or {}
for field, hash in pairs(recipient) do
  local other = load_order(redis.call('HGET', key.sale_recipients(sale.id), hash))
  if other and other.id ~= id and is_live(other) then
    return refuse('forbidden', field)
  end
end

for _, hash in pairs(recipient) do
  remember_in_sale(sale, key.sale_recipients(sale.id), hash, id)
end
local participation = sale and sale.is_drop and load_participation(sale, shopper)
if participation and is_waiting(participation) then
  drop_ticket(sale, shopper, participation)
  save_participation(sale, shopper, participation)
end
accept(order, placement, today, sale)
return ok(order)
