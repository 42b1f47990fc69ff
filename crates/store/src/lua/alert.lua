-- Puts something about an order on the merchant's dashboard, and mails them.
-- @include job

local function raise_alert(kind, order, amount)
  local id = kind .. ':' .. order.id
  local alert = { id = id, kind = kind, at = now, order = order.id, number = order.number, amount = amount }
  redis.call('HSET', key.alerts(), id, cjson.encode(alert))
  enqueue_mail('normal', 'alert:' .. id)
end
