-- Who may take part in a sale, which claiming and entering have in common.
-- A request is { variant or 'any', quantity, code, order, secret }.
-- @include deadlines, email

-- An address whose code was only shown on a page counts for nothing once mail is really sent.
local function mailbox_of(shopper)
  local email = load_email(shopper)
  return email and (not email.is_pretend or is_mail_kept()) and email.mailbox
end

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
  elseif not is_any_offered(sale, lots) then
    return refuse('closed', 'variant')
  -- A request that a guest sent just before signing in would give their account a second claim.
  elseif is_guest and (sale.entry == 'account' or redis.call('EXISTS', key.merged_into(shopper)) == 1) then
    return refuse('sign_in_required', 'account')
  elseif not may_try(participation) then
    return refuse('forbidden', participation.is_removed and 'removed' or 'tries')
  elseif sale.entry == 'invitation' and not participation.invited
    and redis.call('HGET', key.sale_invitations(sale.id), request.code or '') ~= 'unused' then
    return refuse('forbidden', 'code')
  elseif sale.entry == 'email' and not participation.invited then
    local mailbox = mailbox_of(shopper)
    if not mailbox or redis.call('HEXISTS', key.sale_mailboxes(sale.id), mailbox) == 1 then
      return refuse('forbidden', mailbox and 'mailbox' or 'email')
    end
  end
end

-- Whether a request by someone who has an order asks for more, or only repeats itself.
local function is_further_piece(sale, order, request)
  return sale.is_drop and request.variant ~= 'any' and not line_of(order, request.variant)
end

-- Returns a refusal, or nil if the piece can join the order.
local function check_room(sale, order, request)
  if not can_repack(sale, order) then
    return refuse('forbidden', order.pay_url and 'paying' or 'order')
  elseif units_in(order) + request.quantity > sale.limit then
    return refuse('forbidden', 'limit', { too_large = sale.limit })
  end
end

local function note_interest(sale, shopper, request)
  if sale.is_drop and request.variant ~= 'any' then
    redis.call('PFADD', key.sale_wanted(sale.id, request.variant), shopper)
  end
end

-- A claim ends its shopper's wait, unless that is for another piece of a drop, and they have room for it.
local function end_wait_after(sale, hold, participation)
  local wanted = is_waiting(participation) and participation.ticket.variant
  if not (sale.is_drop and wanted and wanted ~= 'any' and not line_of(hold, wanted) and units_in(hold) < sale.limit) then
    drop_ticket(sale, hold.shopper, participation)
  end
  save_participation(sale, hold.shopper, participation)
end

-- A code or a mailbox is spent only on a request that succeeds, and lets its user in for the rest of the sale.
local function spend_entry(sale, shopper, participation, request)
  if sale.entry == 'invitation' and not participation.invited then
    redis.call('HSET', key.sale_invitations(sale.id), request.code, 'used')
    participation.invited = true
  elseif sale.entry == 'email' and not participation.invited then
    redis.call('HSET', key.sale_mailboxes(sale.id), mailbox_of(shopper), 1)
    participation.invited = true
  end
end

-- A lot with enough units that nobody is waiting for, so a newcomer never passes the waiting list.
local function free_lot(sale, request)
  local function find()
    for _, lot in ipairs(lots_for(sale, request)) do
      if sale_count(sale, lot.variant, 'available') >= request.quantity and is_offered(sale, lot)
        and not (first_waiting(sale, lot.variant) or first_waiting(sale, 'any')) then
        return lot
      end
    end
  end
  -- Before saying no, take back any units whose holds have lapsed.
  return find() or (lapse_holds(sale) and find())
end

local function most_available(sale, request)
  local most = 0
  for _, lot in ipairs(lots_for(sale, request)) do
    most = math.max(most, is_offered(sale, lot) and sale_count(sale, lot.variant, 'available') or 0)
  end
  return most
end

-- Says how many could be had, if that is some but too few.
local function refuse_sold_out(sale, request)
  local most = request.quantity > 1 and most_available(sale, request) or 0
  local are_too_few = most > 0 and most < request.quantity
  return are_too_few and refuse('sold_out', 'quantity', { too_large = most }) or refuse('sold_out')
end
