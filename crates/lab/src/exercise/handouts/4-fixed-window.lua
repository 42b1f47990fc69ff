-- Fixed window
-- Let in so many tries in a window that starts at the first of them. Someone who keeps trying
-- stays blocked for ever. Make the window end on time.
--   KEYS[1]  string: the number of tries in this window, which expires with it
--   ARGV[1]  the most tries to let in
--   ARGV[2]  the window's length in milliseconds
--   Returns  1 to let this try in, otherwise 0
--
-- 固定窗口限流
-- 窗口从第一次请求开始，窗口内只放行限定的次数。可是不停重试的人会一直被拦住。请让窗口按时结束。
--   KEYS[1]  字符串：本窗口内的请求次数，随窗口结束而过期
--   ARGV[1]  最多放行的次数
--   ARGV[2]  窗口长度（毫秒）
--   返回     放行返回 1，否则返回 0

local counter = KEYS[1]
local most, window_ms = tonumber(ARGV[1]), tonumber(ARGV[2])

local tries = redis.call('INCR', counter)
redis.call('PEXPIRE', counter, window_ms)
return tries <= most and 1 or 0
