-- An order's history, and who is told of each entry. The caller saves the order.
-- @include webhook

-- The name of the staff key that is acting, which a merchant's script sets.
local staff

local function record(order, what, by, amount)
  order.history = order.history or {}
  local entry = { at = now, what = what, by = by, amount = amount, staff = by == 'merchant' and staff ~= '' and staff or nil }
  table.insert(order.history, entry)
  return entry
end

-- A restored shop goes through some things a second time, and their mail went out the first.
local function is_replay(order, by)
  local restored_at, is_behind = unpack(redis.call('HMGET', key.settings(), 'restored_at', 'behind_stripe'))
  return restored_at and (
    (by == 'deadline' and order.pay_by and order.pay_by < tonumber(restored_at))
    or (by == 'stripe' and is_behind and order.created_at < tonumber(restored_at)))
end

-- Mails the shopper about the latest entry.
local function mail_shopper(order)
  local latest = order.history[#order.history]
  local is_reachable = latest.what == 'withdrawn' or (order.details and (order.details.email or has_email(order.shopper)))
  if is_reachable and not is_replay(order, latest.by) then
    enqueue_mail('normal', 'order:' .. order.id .. ':' .. #order.history)
  end
end

-- The merchant hears of an order at once, unless they have just heard of another.
local function add_to_digest(order)
  local first, due_at = unpack(redis.call('HMGET', key.digest(), 'first', 'due_at'))
  if (tonumber(due_at) or 0) > now then
    return redis.call('RPUSHX', key.digest_orders(first), order.id)
  end
  due_at = math.max(now, (due_at or 0) + 5 * 60000)
  if enqueue_mail('normal', 'digest:' .. order.id, due_at) then
    redis.call('HSET', key.digest(), 'first', order.id, 'due_at', due_at)
    redis.call('RPUSH', key.digest_orders(order.id), order.id)
    redis.call('EXPIRE', key.digest_orders(order.id), 4 * 24 * 3600)
  end
end

local function publish(order, what, by, amount)
  record(order, what, by, amount)
  enqueue_webhooks(order, what)
  -- An order that is paid as it is placed gets one mail.
  if what ~= 'placed' or not order.paid_at then
    mail_shopper(order)
  end
  if what == 'placed' then
    add_to_digest(order)
    return order.paid_at and publish(order, 'paid', order.credit and 'shopper' or 'stripe')
  end
end
