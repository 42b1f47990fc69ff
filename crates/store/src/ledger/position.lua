#!lua flags=no-writes
-- Finds the change up to which the ledger has taken in everything.
-- Outcome: ok(that change's number, where the stream goes on from it, how many changes came later)
-- @include position

local latest, from = tonumber(redis.call('GET', key.sequence()) or 0), unfinished_from().ledger or '-'
local first = redis.call('XRANGE', key.events(), from, '+', 'COUNT', 1)[1]
local seq = first and first[2][4] - 1 or latest
return ok({ seq = seq, from = from, behind = latest - seq })
