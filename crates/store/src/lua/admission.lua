-- Who may take part in a sale, which claiming and entering have in common.
-- A request is { variant or 'any', quantity, code, order, secret }.
-- @include deadlines

-- Returns a refusal, or nil.
local function check_admission(sale, shopper, participation, request)
  local is_guest = not shopper:find('-', 1, true)
  local lots = lots_for(sale, request)
  if #lots == 0 then
    return refuse('invalid', 'variant', 'not_a_choice')
  elseif request.quantity > sale.limit then
    return refuse('invalid', 'quantity', { too_large = sale.limit })
  elseif now >= sale.closes_at then
    return refuse('closed')
  elseif not is_any_offered(lots) then
    return refuse('closed', 'variant')
  -- A request that a guest sent just before signing in would give their account a second claim.
  elseif is_guest and (sale.entry == 'account' or redis.call('EXISTS', key.merged_into(shopper)) == 1) then
    return refuse('sign_in_required', 'account')
  elseif not may_try(participation) then
    return refuse('forbidden', 'tries')
  elseif sale.entry == 'invitation' and not participation.invited
    and redis.call('HGET', key.sale_invitations(sale.id), request.code or '') ~= 'unused' then
    return refuse('forbidden', 'code')
  end
end

-- A code is spent only on a request that succeeds, and lets its user in for the rest of the sale.
local function spend_invitation(sale, participation, request)
  if sale.entry == 'invitation' and not participation.invited then
    redis.call('HSET', key.sale_invitations(sale.id), request.code, 'used')
    participation.invited = true
  end
end

-- A lot with enough units that nobody is waiting for, so a newcomer never passes the waiting list.
local function free_lot(sale, request)
  local function find()
    for _, lot in ipairs(lots_for(sale, request)) do
      if sale_count(sale, lot.variant, 'available') >= request.quantity and is_offered(lot)
        and not (first_waiting(sale, lot.variant) or first_waiting(sale, 'any')) then
        return lot
      end
    end
  end
  -- Before saying no, take back any units whose holds have lapsed.
  return find() or (lapse_holds(sale) and find())
end

-- Says how many could be had, if that is some but too few.
local function refuse_sold_out(sale, request)
  local most = 0
  for _, lot in ipairs(request.quantity > 1 and lots_for(sale, request) or {}) do
    most = math.max(most, is_offered(lot) and sale_count(sale, lot.variant, 'available') or 0)
  end
  local are_too_few = most > 0 and most < request.quantity
  return are_too_few and refuse('sold_out', 'quantity', { too_large = most }) or refuse('sold_out')
end
