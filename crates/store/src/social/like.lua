#!lua
-- Likes a product, or unlikes it. The count is the set's size, so it cannot disagree with who is in it.
-- Arguments: shopper, handle, 1 or 0, now, the most likes allowed
-- Outcomes: ok, also when repeated; invalid, past the limit
-- @include activity

local shopper, handle, on, now, most = unpack(ARGV)

if on == '0' then
  redis.call('SREM', key.likers(handle), shopper)
  redis.call('ZREM', key.likes(shopper), handle)
  drop_activity(shopper, 'liked', handle)
elseif redis.call('SISMEMBER', key.likers(handle), shopper) == 0 then
  if redis.call('ZCARD', key.likes(shopper)) >= tonumber(most) then
    return refuse('invalid', 'likes', { too_many = tonumber(most) })
  end
  redis.call('SADD', key.likers(handle), shopper)
  redis.call('ZADD', key.likes(shopper), now, handle)
  add_activity(shopper, 'liked', handle, now)
end
return ok(nil)
