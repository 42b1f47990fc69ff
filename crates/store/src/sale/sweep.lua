#!lua flags=allow-oom
-- Does a bounded amount for the sale whose deadline is most overdue: lapses holds, makes the draw,
-- closes it. Deadlines are data, not TTLs: a key that expires cannot put its units back.
-- Outcome: as `sweep_next`
-- @include deadlines, sweep

local function close_sale(sale)
  for _, lot in ipairs(sale.lots) do
    local unsold = sale_count(sale, lot.variant, 'available')
    if unsold > 0 then
      move_in_sale(sale, lot.variant, unsold, 'available', 'returned')
    end
    redis.call('UNLINK', key.waiting_list(sale.id, lot.variant))
  end
  redis.call('UNLINK', key.waiting_list(sale.id, 'any'))
  sale.closed_seq = announce('sale.closed', 'sale', sale.id)
  redis.call('HSET', key.sale(sale.id), 'closed_seq', sale.closed_seq, 'waiting', 0)
  if sale.opens_at < sale.closes_at then
    enqueue_mail('normal', 'result:' .. sale.id)
  end
  redis.call('ZREM', key.current_sales(), sale.id)
  redis.call('ZREM', key.product_sales(sale.handle), sale.id)
end

return sweep_next(key.deadlines(), function(id)
  local sale = load_sale(id)
  lapse_holds(sale)
  serve_waiting(sale)
  if sale.awaits_draw and now >= sale.opens_at and not sale.is_paused and not next_waiting(sale) then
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
