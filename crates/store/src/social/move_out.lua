#!lua flags=allow-oom
-- Takes a shopper out of all likes and follows. With an heir, the likes become the heir's.
-- Arguments: shopper, heir or ''
-- Outcome: ok(whether to call again)

local AT_ONCE = 200

local shopper, heir = unpack(ARGV)

local likes = redis.call('ZPOPMIN', key.likes(shopper), AT_ONCE)
for i = 1, #likes, 2 do
  redis.call('SREM', key.likers(likes[i]), shopper)
  if heir ~= '' then
    redis.call('SADD', key.likers(likes[i]), heir)
    redis.call('ZADD', key.likes(heir), 'NX', likes[i + 1], likes[i])
  end
end
for _, whom in ipairs(redis.call('SPOP', key.following(shopper), AT_ONCE)) do
  redis.call('SREM', key.followers(whom), shopper)
end
for _, who in ipairs(redis.call('SPOP', key.followers(shopper), AT_ONCE)) do
  redis.call('SREM', key.following(who), shopper)
end
redis.call('DEL', key.activities(shopper))
redis.call('ZREM', key.actors(), shopper)
redis.call('ZREM', key.sharers(), shopper)
return ok(redis.call('EXISTS', key.likes(shopper), key.following(shopper), key.followers(shopper)) > 0)
