-- The shop's one clock, in milliseconds. Servers' own clocks decide nothing.
-- @include format

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000) + (clock_offset or 0)
