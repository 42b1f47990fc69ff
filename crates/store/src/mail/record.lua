#!lua flags=allow-oom
-- Adds to an order's history that a mail about it was sent, or was not.
-- Arguments: order, what the mail was about, why it was not sent or ''
-- Outcome: ok
-- @include order, history

local order, failure = load_order(ARGV[1]), ARGV[3]
local entry = record(order, failure == '' and 'mailed' or 'not_mailed', 'shop')
entry.about = ARGV[2]
if failure == '' then
  -- Nobody has to hear of this, and a draw's winners are many.
  redis.call('SET', key.order(order.id), cjson.encode(order))
else
  entry.error = failure
  save_order(order, 'changed')
end
return ok(nil)
