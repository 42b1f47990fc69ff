#!lua
-- Notes which card paid for an order in a sale.
-- Arguments: sale, order, the keyed hash of the card's fingerprint
-- Outcome: ok
-- @include sale

remember_in_sale(load_sale(ARGV[1]), key.sale_cards(ARGV[1]), ARGV[2], ARGV[3])
return ok(nil)
