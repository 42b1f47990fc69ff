#!lua flags=allow-oom
-- Erases a shopper's credit, check-ins and tickets. The credit goes back to the shop.
-- Arguments: shopper, today's number
-- Outcome: ok
-- @include credit, streak

local shopper, today = ARGV[1], tonumber(ARGV[2])
move_credit(balance(wallet(shopper)), wallet(shopper), SHOP)
drop_streak(shopper, today)
redis.call('HDEL', key.prize_tickets(), shopper)
redis.call('DEL', key.wallet_history(shopper), key.prizes_drawn(shopper), key.notices(shopper), key.packets_from(shopper))
return ok(nil)
