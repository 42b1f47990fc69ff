-- Sliding window
-- Let in at most so many tries in any interval. Someone who tries too often is refused even when
-- nothing has been let in for a whole window. Let them in as soon as there is room.
--   KEYS[1]  sorted set: tries, by their time; it expires after a window of quiet
--   ARGV[1]  the most tries to let in
--   ARGV[2]  the window's length in milliseconds
--   ARGV[3]  the time now, in milliseconds
--   ARGV[4]  a unique name for this try
--   Returns  1 to let this try in, otherwise 0
--
-- 滑动窗口限流
-- 任意一个窗口长度的时间内，最多放行限定的次数。可是请求太频繁的人，即使整个窗口内一次都没被放行，
-- 仍然会被拒绝。请改成一有名额就放行。
--   KEYS[1]  有序集合：请求及其时间；一个窗口内没有请求就过期
--   ARGV[1]  最多放行的次数
--   ARGV[2]  窗口长度（毫秒）
--   ARGV[3]  当前时间（毫秒）
--   ARGV[4]  这次请求的唯一名称
--   返回     放行返回 1，否则返回 0

local tries = KEYS[1]
local most, window_ms = tonumber(ARGV[1]), tonumber(ARGV[2])
local now, name = tonumber(ARGV[3]), ARGV[4]

redis.call('ZREMRANGEBYSCORE', tries, '-inf', now - window_ms)
redis.call('ZADD', tries, now, name)
redis.call('PEXPIRE', tries, window_ms)
return redis.call('ZCARD', tries) <= most and 1 or 0
