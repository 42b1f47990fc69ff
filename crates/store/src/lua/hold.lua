-- Makes a hold of some of a sale's units. In a drop, further pieces join it, and can be put back.
-- @include lifecycle

local function line_of(order, variant)
  for i, line in ipairs(order.lines) do
    if line.variant == variant then
      return line, i
    end
  end
end

-- A hold whose payment page is open is frozen.
local function can_repack(sale, order)
  return sale.is_drop and order.state == 'held' and not order.pay_url
end

-- For a hold whose lines have changed by `quantity`. `repacks` lets the audit see it as it was before.
local function repack(sale, hold, variant, quantity)
  local spare = spare_column(sale)
  move_in_sale(sale, variant, math.abs(quantity), quantity > 0 and spare or 'held', quantity > 0 and 'held' or spare)
  hold.fee, hold.total, hold.tax, hold.taxes = 0, goods_of(hold.lines), nil, nil
  hold.repacks = hold.repacks or {}
  table.insert(hold.repacks, { variant = variant, quantity = quantity })
  save_order(hold, 'repacked')
end

local function add_line(sale, hold, line)
  local same = line_of(hold, line.variant)
  if same then
    same.quantity = same.quantity + line.quantity
  else
    table.insert(hold.lines, line)
  end
  repack(sale, hold, line.variant, line.quantity)
end

local function new_hold(sale, shopper, line, request, seconds)
  local order = new_order(request.order, request.secret, shopper, { line })
  order.sale, order.expires_at, order.is_online_only = sale.id, now + seconds * 1000, sale.pay == 'online' or nil

  redis.call('HSET', key.sale_claims(sale.id), shopper, order.id)
  if order.expires_at < (sale.due_by or math.huge) then
    redis.call('ZADD', key.deadlines(), 'LT', order.expires_at, sale.id)
    sale.due_by = order.expires_at
  end
  redis.call('ZADD', key.shopper_sales(shopper), now, sale.id)
  transition(order, 'held', 'shopper', sale)
  return order
end

-- `lot` has passed `is_offered`. `request` has the quantity, and the id and the secret that a new
-- order is to have. A `hold` that the shopper has already keeps its deadline.
local function hold_units(sale, shopper, lot, request, seconds, hold)
  lot.price = lot.price or sale_count(sale, lot.variant, 'price')
  lot.decoded_label = lot.decoded_label or cjson.decode(lot.label)
  local line = { variant = lot.variant, quantity = request.quantity, price = lot.price, tax = lot.tax or nil, label = lot.decoded_label }
  if hold then
    add_line(sale, hold, line)
  end
  hold = hold or new_hold(sale, shopper, line, request, seconds)
  if sale.is_drop and sale_count(sale, lot.variant, 'available') == 0 then
    redis.call('HSETNX', key.sale(sale.id), lot.variant .. ':gone_after', now - sale.opens_at)
  end
  return hold
end
