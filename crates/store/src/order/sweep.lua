#!lua flags=allow-oom
-- Cancels the order that is longest overdue for payment, or lapses a hold that is in no sale.
-- Arguments: today as JSON
-- Outcome: as `sweep_next`
-- @include cancellation, sweep

local today = read_today(ARGV[1])
if not today then
  return wrong_day()
end

return sweep_next(key.unpaid(), function(id)
  local order = lapse_if_due(nil, load_order(id))
  if UNITS[order.state] == 'sold' then
    cancel_order(order, 'deadline', today)
  end
end)
