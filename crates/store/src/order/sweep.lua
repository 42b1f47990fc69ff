#!lua flags=allow-oom
-- Cancels a few of the orders that were not paid in time.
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
  cancel_order(load_order(id), 'deadline', today)
end
return ok(#due == AT_ONCE)
