#!lua flags=allow-oom
-- Closes the packet or prize pool that is most overdue, and returns what is left in it.
-- Outcome: as `sweep_next`
-- @include packet, pool, sweep

return sweep_next(key.credit_deadlines(), function(account)
  local kind, id = account:match('^(%a+):(.*)')
  if kind == 'packet' then
    close_packet(load_packet(id))
  else
    close_pool(load_pool(id))
  end
end)
