#!lua flags=allow-oom
-- Erases a shopper's credit, check-ins and tickets. The credit goes back to the shop, with what is
-- left in their packets.
-- Arguments: shopper, today's number
-- Outcome: ok
-- @include packet, streak

local shopper, today = ARGV[1], tonumber(ARGV[2])
for _, id in ipairs(redis.call('LRANGE', key.packets_from(shopper), 0, -1)) do
  close_packet(load_packet(cjson.decode(id)))
end
move_credit(balance(wallet(shopper)), wallet(shopper), SHOP)
drop_streak(shopper, today)
redis.call('HDEL', key.prize_tickets(), shopper)
redis.call('DEL', key.wallet_history(shopper), key.debts(shopper), key.prizes_drawn(shopper))
redis.call('DEL', key.notices(shopper), key.packets_from(shopper))
return ok(nil)
