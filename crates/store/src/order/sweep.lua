#!lua flags=allow-oom
-- Cancels a few of the orders that were not paid in time, and lapses prizes that nobody confirmed.
-- Arguments: today as JSON
-- Outcome: ok(whether to call again)
-- @include cancellation

local AT_ONCE = 10

local today = read_today(ARGV[1])
if not today then
  return wrong_day()
end

local due = redis.call('ZRANGE', key.unpaid(), '-inf', now, 'BYSCORE', 'LIMIT', 0, AT_ONCE)
for _, id in ipairs(due) do
  local order = lapse_if_due(nil, load_order(id))
  if is_live(order) then
    cancel_order(order, 'deadline', today)
  end
end
return ok(#due == AT_ONCE)
