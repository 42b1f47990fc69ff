#!lua flags=no-writes
-- Reads a shopper's streak, and which of some days they checked in on.
-- Arguments: shopper, today's number, the first and the last day's number
-- Outcome: ok(streak, whether today is done, days)
-- @include streak

local shopper, today, days = ARGV[1], tonumber(ARGV[2]), {}
for day = tonumber(ARGV[3]), tonumber(ARGV[4]) do
  table.insert(days, has_checked_in(shopper, day))
end
return ok({ streak_of(shopper, today), has_checked_in(shopper, today), days })
