#!lua flags=allow-oom
-- Records a buyer's notice of withdrawal on their order, and tells the merchant. The first one stands.
-- Arguments: order, the notice as JSON
-- Outcome: ok(order)
-- @include order, alert, history

local order, notice = load_order(ARGV[1]), cjson.decode(ARGV[2])

if not order.withdrawal then
  notice.at, order.withdrawal = now, notice
  record(order, 'withdrawn', 'shopper')
  mail_shopper(order)
  raise_alert('withdrawal', order, order.total)
  save_order(order, 'changed')
end
return ok(order)
