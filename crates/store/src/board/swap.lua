#!lua flags=allow-oom
-- The last step of rebuilding a best-seller board. It was built aside, as the ledger stood at some
-- change. This replays later ones onto it, and on reaching the latest swaps it in, in the same step.
-- Arguments: the lock's token, span, the number of the last change that is in it, where in the
--   stream to go on from, today's date
-- Outcomes: ok(the same two positions), to be called again; ok(nil), when it has been swapped in;
--   forbidden, if the lock has lapsed or the events are gone
-- @include order, search_index

local EVENTS_AT_ONCE, KEPT_SECONDS = 200, 40 * 24 * 3600
local SIGNS = { ['order.placed'] = 1, ['order.cancelled'] = -1 }

local token, span, seq, from, today = unpack(ARGV)
local aside, board = key.best_sellers('aside:' .. token), key.best_sellers(span)
seq = tonumber(seq)

if redis.call('GET', key.lock('boards')) ~= token then
  return refuse('forbidden', 'lock')
end

for _, entry in ipairs(redis.call('XRANGE', key.events(), from, '+', 'COUNT', EVENTS_AT_ONCE)) do
  -- The fields are v, seq and kind, and then for an order's event its id.
  local fields = entry[2]
  if tonumber(fields[4]) ~= seq + 1 then
    return refuse('forbidden', 'events')
  end
  seq, from = seq + 1, '(' .. entry[1]
  local order = SIGNS[fields[6]] and load_order(fields[8])
  if order and order.day and not order.is_prize and (span == 'all' or span == order.day) then
    for _, line in ipairs(order.lines) do
      redis.call('ZINCRBY', aside, SIGNS[fields[6]] * line.quantity, line.label.handle)
    end
  end
end
if #redis.call('XRANGE', key.events(), from, '+', 'COUNT', 1) > 0 then
  return ok({ seq = seq, from = from })
end

redis.call('ZREMRANGEBYSCORE', aside, '-inf', 0)
if span == 'all' then
  reindex('*')
end
redis.call('UNLINK', board, key.best_sellers('week:' .. today))
if redis.call('EXISTS', aside) == 1 then
  redis.call('RENAME', aside, board)
  redis.call(unpack(span == 'all' and { 'PERSIST', board } or { 'EXPIRE', board, KEPT_SECONDS }))
end
return ok(nil)
