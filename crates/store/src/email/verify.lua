#!lua
-- Gives a shopper the address that they are verifying, or counts a wrong guess at its code.
-- Arguments: shopper, the nonce that the guess was right for or '', the most guesses, the address as JSON
-- Outcomes: ok, also when repeated; forbidden
-- @include clock, events, email

local shopper, nonce = ARGV[1], ARGV[2]
local request, guesses = unpack(redis.call('HMGET', key.email_code(shopper), 'request', 'guesses'))
if not request or tonumber(guesses) >= tonumber(ARGV[3]) then
  return refuse('forbidden', 'email_code')
elseif cjson.decode(request).nonce ~= nonce then
  redis.call('HINCRBY', key.email_code(shopper), 'guesses', 1)
  return refuse('invalid', 'code', 'not_a_choice')
end
save_email(shopper, cjson.decode(ARGV[4]))
announce('shopper.changed', 'shopper', shopper)
return ok(nil)
