#!lua flags=allow-oom
-- Trims the stream behind every consumer group. MAXLEN would delete events that nobody has read.
-- Arguments: how many of the last seconds to keep anyway
-- Outcome: ok(whether to call again)
-- @include position

local AT_ONCE = 5000

local before_ms, groups = (redis.call('TIME')[1] + 1 - ARGV[1]) * 1000, unfinished_from()
for _, from in pairs(groups) do
  before_ms = math.min(before_ms, tonumber(from:match('%d+')))
end
return ok(groups.ledger ~= nil and redis.call('XTRIM', key.events(), 'MINID', '~', before_ms, 'LIMIT', AT_ONCE) > 0)
