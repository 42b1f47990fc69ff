#!lua flags=allow-oom
-- Takes a ticket out of a draw that has not opened, and keeps its shopper out of the sale.
-- Arguments: sale, ticket, the shopper who had it when it was looked up
-- Outcomes: ok, also when it is gone already; not_found; closed
-- @include waiting_list

local sale, ticket, shopper = load_sale(ARGV[1]), ARGV[2], ARGV[3]
if not sale then
  return refuse('not_found', 'sale')
elseif now >= sale.opens_at then
  return refuse('closed', 'entries')
end

local participation = load_participation(sale, shopper)
if participation.draw_ticket == ticket then
  drop_ticket(sale, shopper, participation)
  participation.is_removed = true
  save_participation(sale, shopper, participation)
  redis.call('HINCRBY', key.sale(sale.id), 'removed', 1)
  announce('ticket.left', 'shopper', shopper, 'sale', sale.id)
end
return ok(nil)
