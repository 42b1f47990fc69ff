#!lua flags=no-writes
-- Reads what some shoppers bought since they chose to show it: the products, and nothing else.
-- Arguments: pairs of shopper and since when
-- Outcome: ok(activities)
-- @include order

local ORDERS_EACH, LINES_EACH = 5, 3

local activities = {}
for i = 1, #ARGV, 2 do
  for _, id in ipairs(redis.call('ZRANGE', key.shopper_orders(ARGV[i]), 0, ORDERS_EACH - 1, 'REV')) do
    local order = load_order(id)
    if order.placed_at and is_live(order) and not order.is_private and order.placed_at > tonumber(ARGV[i + 1]) then
      for line = 1, math.min(#order.lines, LINES_EACH) do
        table.insert(activities, { kind = 'bought', who = ARGV[i], at = order.placed_at, object = order.lines[line].label.handle })
      end
    end
  end
end
return ok(list(activities))
