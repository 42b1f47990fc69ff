-- An order is one JSON string. `stamps` has the sequence number at which it entered each state,
-- which lets the audit see the order as it stood at any earlier moment.
-- `UNITS` and `MOVES` are the table in `model/src/lifecycle.rs`.
-- @include clock, events, unpaid

local function load_order(id)
  local json = id and redis.call('GET', key.order(id))
  return json and cjson.decode(json)
end

local function is_live(order)
  return UNITS[order.state] ~= nil
end

local function units_in(order)
  local units = 0
  for _, line in ipairs(order and order.lines or {}) do
    units = units + line.quantity
  end
  return units
end

local function goods_of(lines)
  local total = 0
  for _, line in ipairs(lines) do
    total = total + line.price * line.quantity
  end
  return total
end

-- Numbers and files a new order. `transition` then saves it.
local function new_order(id, secret, shopper, lines)
  local number = increment(key.order_count())
  append('RPUSH', key.orders(), id)
  redis.call('ZADD', key.shopper_orders(shopper), number, id)
  return {
    id = id, key = secret, number = number, shopper = shopper, created_at = now,
    lines = lines, fee = 0, total = goods_of(lines), stamps = {},
  }
end

-- Each order's JSON, as this script last saved it.
local saved = {}

local function save_order(order, what)
  if order.networks then
    count_unpaid(order, units_in(order))
  end
  order.revision =
    announce('order.' .. what, 'order', order.id, 'shopper', order.shopper, 'sale', order.sale or '')
  if what == order.state then
    order.stamps[what] = order.revision
  elseif what == 'repacked' then
    order.repacks[#order.repacks].seq = order.revision
  end
  saved[order] = cjson.encode(order)
  redis.call('SET', key.order(order.id), saved[order])
end
