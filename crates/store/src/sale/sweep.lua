#!lua flags=allow-oom
-- Does a bounded amount for the sale whose deadline is most overdue: lapses holds, makes the draw,
-- closes it. Deadlines are data, not TTLs: a key that expires cannot put its units back.
-- Arguments: today as JSON, what a network's share is multiplied by
-- Outcome: as `sweep_next`
-- @include deadlines, sweep

local TICKETS_AT_ONCE = 300

-- Goes down the drawn order, and moves each network's tickets past its share behind all others.
local function share_out(sale)
  local share, done = share_of(sale, tonumber(ARGV[2])), tonumber(redis.call('HGET', key.sale(sale.id), 'shared_out') or 0)
  local members = share and redis.call('ZRANGE', key.sale_draw(sale.id), done, done + TICKETS_AT_ONCE - 1) or {}
  for _, member in ipairs(members) do
    local id = member:match(':(.*)')
    local shopper = redis.call('HGET', key.sale_entrants(sale.id), id)
    local network = shopper and redis.call('HGET', key.sale_networks(sale.id), shopper)
    if network and not take_share('sale:' .. sale.id, { network:match('%x+'), network:match(' (%x+)') }, share, shopper) then
      local participation = load_participation(sale, shopper)
      if is_waiting(participation) and participation.ticket.id == id then
        leave_list(sale, shopper, participation.ticket)
        participation.ticket.turn = '2' .. participation.ticket.turn
        join_list(sale, shopper, participation.ticket)
        save_participation(sale, shopper, participation)
      end
      redis.call('RPUSH', key.sale_moved(sale.id), id)
      count_turned_away(sale)
    end
  end
  sale.awaits_shares = #members == TICKETS_AT_ONCE
  redis.call('HSET', key.sale(sale.id), 'shared_out', sale.awaits_shares and done + #members or 'all')
end

local function admit_deferred(sale)
  for _, shopper in ipairs(redis.call('ZRANGE', key.sale_deferred(sale.id), '-inf', now, 'BYSCORE', 'LIMIT', 0, 50)) do
    redis.call('ZREM', key.sale_deferred(sale.id), shopper)
    join_list(sale, shopper, load_participation(sale, shopper).ticket)
  end
end

local function close_sale(sale)
  for _, lot in ipairs(lots_of(sale)) do
    local unsold = sale_count(sale, lot.variant, 'available')
    if unsold > 0 then
      move_in_sale(sale, lot.variant, unsold, 'available', 'returned')
    end
    redis.call('UNLINK', key.waiting_list(sale.id, lot.variant))
    redis.call('ZREM', key.product_sales(load_variant(lot.variant).label.handle), sale.id)
  end
  redis.call('UNLINK', key.waiting_list(sale.id, 'any'), key.sale_entrants(sale.id), key.sale_deferred(sale.id))
  local id = sale.id
  for _, hashes in ipairs({ key.sale_networks(id), key.shares('sale:' .. id), key.sale_recipients(id), key.sale_cards(id), key.sale_mailboxes(id) }) do
    redis.call('EXPIRE', hashes, HASHES_KEPT_SECONDS)
  end
  sale.closed_seq = announce('sale.closed', 'sale', sale.id)
  redis.call('HSET', key.sale(sale.id), 'closed_seq', sale.closed_seq, 'waiting', 0)
  if sale.opens_at < sale.closes_at then
    enqueue_mail('normal', 'result:' .. sale.id)
  end
  redis.call('ZREM', key.current_sales(), sale.id)
end

return sweep_next(key.deadlines(), function(id)
  local sale = load_sale(id)
  if sale.awaits_shares and now >= sale.opens_at then
    share_out(sale)
  end
  admit_deferred(sale)
  lapse_holds(sale)
  serve_waiting(sale)
  if sale.awaits_draw and now >= sale.opens_at and not (sale.is_paused or sale.awaits_shares) and not next_waiting(sale) then
    redis.call('HSET', key.sale(id), 'drawn_seq', announce('sale.drawn', 'sale', id))
    sale.awaits_draw = false
    if has_mail() then
      enqueue('draw_results:' .. id, now)
    end
  end
  if is_over(sale) and not sale.closed_seq then
    close_sale(sale)
  end

  local deadline = next_deadline(sale)
  if deadline then
    redis.call('ZADD', key.deadlines(), deadline, id)
  else
    redis.call('ZREM', key.deadlines(), id)
  end
end)
