#!lua flags=allow-oom
-- Opens a session, and with a new password also ends every other.
-- Checking a password takes long enough for it to be changed meanwhile, so the hash that was
-- checked is compared again here.
-- Keys: the account, its sessions
-- Arguments: the hash that was checked, a new hash or '', session id, now, how long it lasts,
--   the most sessions to keep
-- Outcomes: ok; sign_in_required

local account, sessions = unpack(KEYS)
local checked_hash, new_hash, session, now, lasts_ms, most = unpack(ARGV)

if redis.call('HGET', account, 'password') ~= checked_hash then
  return refuse('sign_in_required', 'password')
elseif new_hash ~= '' then
  redis.call('HSET', account, 'password', new_hash)
  redis.call('HDEL', account, 'reset', 'reset_until')
  redis.call('DEL', sessions)
end
redis.call('ZREMRANGEBYRANK', sessions, 0, -most)
redis.call('ZADD', sessions, now + lasts_ms, session)
redis.call('PEXPIRE', sessions, lasts_ms)
return ok(nil)
