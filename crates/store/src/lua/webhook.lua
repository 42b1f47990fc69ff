-- Queues an order's event for each receiver, with the order as it is now.
-- @include job

local function enqueue_webhooks(order, what)
  for _, receiver in ipairs(redis.call('HKEYS', key.receivers())) do
    local id = 'msg_' .. order.id .. '_' .. what .. '_' .. #order.history
    if enqueue_capped('webhook-' .. receiver, 20000, id, now) then
      -- What is personal is read when it is sent, so that no copy outlasts a deleted account.
      local copy = cjson.decode(cjson.encode(order))
      copy.details, copy.invoice, copy.withdrawal, copy.history = nil, nil, nil, nil
      redis.call('HSET', key.deliveries(receiver), id, cjson.encode({
        id = id, type = 'order.' .. what, at = now, order = order.id, number = order.number,
        status = 'pending', tries = 0, answer = '', snapshot = copy,
      }))
    end
  end
end
