#!lua flags=no-writes
-- Reads the shop's clock.
-- Outcome: ok(milliseconds)
-- @include clock

return ok(now)
