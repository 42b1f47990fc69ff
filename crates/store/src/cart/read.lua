#!lua flags=allow-oom
-- Reads a cart at today's prices. It writes only when one of them is new to the shopper.
-- Arguments: shopper
-- Outcome: ok(cart)
-- @include cart

local shopper = ARGV[1]

return ok(read_cart(shopper))
