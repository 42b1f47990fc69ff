#!lua
-- The `now` that the shop's limits need. A workshop may move the shop's clock, but not this one.

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
