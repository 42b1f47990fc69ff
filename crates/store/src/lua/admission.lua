-- Who may take part in a sale, which claiming and entering have in common.
-- A request is { variant or 'any', quantity, code, order, secret }.
-- @include deadlines

local function lots_for(sale, request)
  local lots = {}
  for _, lot in ipairs(sale.lots) do
    if request.variant == 'any' or request.variant == lot.variant then
      table.insert(lots, lot)
    end
  end
  return lots
end

-- Returns a refusal, or nil.
local function check_admission(sale, shopper, participation, request)
  local is_guest = not shopper:find('-', 1, true)
  if #lots_for(sale, request) == 0 then
    return refuse('invalid', 'variant', 'not_a_choice')
  elseif request.quantity > sale.limit then
    return refuse('invalid', 'quantity', { too_large = sale.limit })
  elseif now >= sale.closes_at then
    return refuse('closed')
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
      if sale_count(sale, lot.variant, 'available') >= request.quantity
        and not (first_waiting(sale, lot.variant) or first_waiting(sale, 'any')) then
        return lot
      end
    end
  end
  -- Before saying no, take back any units whose holds have lapsed.
  return find() or (lapse_holds(sale) and find())
end
