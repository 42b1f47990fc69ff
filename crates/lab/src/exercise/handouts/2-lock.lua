-- Releasing a lock
-- Ada took a lock, but was so slow that it lapsed, and now Bo has it. When Ada finishes, this
-- script releases Bo's lock. Let only the holder release it.
--   KEYS[1]  string: the holder's token, or nothing if the lock is free
--   ARGV[1]  the caller's token
--   Returns  1 if the lock was released, otherwise 0
--
-- 释放锁
-- Ada 拿到了锁，但动作太慢，锁过期后被 Bo 拿走了。Ada 做完时，这个脚本却释放了 Bo 的锁。
-- 请改成只有持有者才能释放。
--   KEYS[1]  字符串：持有者的令牌；无人持有时不存在
--   ARGV[1]  调用者的令牌
--   返回     释放了锁返回 1，否则返回 0

local lock, token = KEYS[1], ARGV[1]

return redis.call('DEL', lock)
