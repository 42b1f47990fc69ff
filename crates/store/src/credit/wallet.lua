#!lua flags=no-writes
-- Reads a wallet.
-- Arguments: shopper
-- Outcome: ok(balance, history)
-- @include credit

local shopper, history = ARGV[1], {}
for i, movement in ipairs(redis.call('LRANGE', key.wallet_history(shopper), 0, -1)) do
  history[i] = cjson.decode(movement)
end
return ok({ balance = balance(wallet(shopper)), history = list(history) })
