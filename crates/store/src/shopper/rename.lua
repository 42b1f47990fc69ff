#!lua
-- Sets the name that public lists show for a shopper.
-- Arguments: shopper, nickname or '' for the generated one, rate limits as JSON
-- Outcomes: ok; rate_limited
-- @include limit, events

local shopper, nickname, limits = unpack(ARGV)

local too_fast = over_limits(limits)
if too_fast then
  return too_fast
elseif nickname == (redis.call('HGET', key.nicknames(), shopper) or '') then
  return ok(nil)
elseif nickname == '' then
  redis.call('HDEL', key.nicknames(), shopper)
else
  redis.call('HSET', key.nicknames(), shopper, nickname)
end
local latest_sale = redis.call('ZRANGE', key.shopper_sales(shopper), -1, -1)[1]
announce('shopper.renamed', 'shopper', shopper, 'sale', latest_sale or '')
return ok(nil)
