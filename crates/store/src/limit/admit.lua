#!lua flags=allow-oom
-- Applies rate limits to something that has no till script of its own.
-- Arguments: limits as JSON
-- Outcomes: ok; rate_limited
-- @include limit

return over_limits(ARGV[1]) or ok(nil)
