#!lua
-- Follows an account, or stops. Both sides' sets change in one step.
-- Arguments: shopper, whom, 1 or 0, now, the most follows allowed
-- Outcomes: ok, also when repeated; invalid, past the limit
-- @include activity

local shopper, whom, on, now, most = unpack(ARGV)

if on == '0' then
  redis.call('SREM', key.following(shopper), whom)
  redis.call('SREM', key.followers(whom), shopper)
  drop_activity(shopper, 'followed', whom)
elseif redis.call('SISMEMBER', key.following(shopper), whom) == 0 then
  if redis.call('SCARD', key.following(shopper)) >= tonumber(most) then
    return refuse('invalid', 'follows', { too_many = tonumber(most) })
  end
  redis.call('SADD', key.following(shopper), whom)
  redis.call('SADD', key.followers(whom), shopper)
  add_activity(shopper, 'followed', whom, now)
end
return ok(nil)
