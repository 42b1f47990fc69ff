#!lua flags=allow-oom
-- Records which ledger the shop feeds, if it has none or is told to change, and starts the
-- consumer group. Everything before this moment reaches the ledger by a copy of all orders.
-- Arguments: the ledger's id, 1 to take over from another
-- Outcome: ok

local ledger, takes_over = ARGV[1], ARGV[2] == '1'

if takes_over or redis.call('HEXISTS', key.settings(), 'ledger') == 0 then
  redis.call('HSET', key.settings(), 'ledger', ledger)
  redis.pcall('XGROUP', 'CREATE', key.events(), 'ledger', '$', 'MKSTREAM')
end
return ok(nil)
