#!lua
-- Sets the name that public lists show for a shopper.
-- Arguments: shopper, nickname or '' for the generated one
-- Outcome: ok
-- @include events

local shopper, nickname = unpack(ARGV)

if nickname == '' then
  redis.call('HDEL', key.nicknames(), shopper)
else
  redis.call('HSET', key.nicknames(), shopper, nickname)
end
local latest_sale = redis.call('ZRANGE', key.shopper_sales(shopper), -1, -1)[1]
announce('shopper.renamed', 'shopper', shopper, 'sale', latest_sale or '')
return ok(nil)
