#!lua
-- Starts the verifying of an address, and queues the mail with its code. Asking again for the same
-- address sends the same code, so that either mail will do.
-- Arguments: shopper, the request as JSON, rate limits as JSON, how long a code lasts, the most guesses
-- Outcomes: ok; rate_limited
-- @include limit, job

local shopper, request = ARGV[1], cjson.decode(ARGV[2])
local too_fast = over_limits(ARGV[3])
if too_fast then
  return too_fast
end
local pending = key.email_code(shopper)
local earlier, guesses = unpack(redis.call('HMGET', pending, 'request', 'guesses'))
earlier = earlier and cjson.decode(earlier)
if earlier and earlier.address == request.address and tonumber(guesses) < tonumber(ARGV[5]) then
  request.nonce = earlier.nonce
else
  guesses = 0
end
request.asked_at = now
redis.call('HSET', pending, 'request', cjson.encode(request), 'guesses', guesses)
redis.call('PEXPIRE', pending, ARGV[4])
enqueue_mail('urgent', 'code:' .. shopper .. ':' .. now)
return ok(nil)
