#!lua flags=no-writes
-- Reads a cart at today's prices.
-- Arguments: shopper
-- Outcome: ok(cart)
-- @include cart

local shopper = ARGV[1]

return ok(read_cart(shopper))
