#!lua flags=allow-oom
-- Gives up a shopper's ticket. An order that it has already become is left alone.
-- Arguments: shopper, sale
-- Outcomes: ok(the ticket's id, or nil if they had none); not_found
-- @include waiting_list

local shopper, sale = ARGV[1], load_sale(ARGV[2])
if not sale then
  return refuse('not_found', 'sale')
end

local participation = load_participation(sale, shopper)
local ticket = participation.ticket
if ticket then
  drop_ticket(sale, shopper, participation)
  save_participation(sale, shopper, participation)
  announce('ticket.left', 'shopper', shopper, 'sale', sale.id)
end
return ok(ticket and ticket.id)
