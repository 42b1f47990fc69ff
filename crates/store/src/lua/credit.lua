-- Store credit. It only ever moves from one account to another, so the sum stays zero.
-- @include clock, events

local SHOP, SPENT, HISTORY_KEPT, NOTICES_KEPT = 'shop', 'spent', 200, 50

local function wallet(shopper)
  return 'wallet:' .. shopper
end

local function balance(account)
  return tonumber(redis.call('HGET', key.credit(), account) or 0)
end

local function push_capped(list_key, entry, most)
  redis.call('LPUSH', list_key, cjson.encode(entry))
  redis.call('LTRIM', list_key, 0, most - 1)
end

-- Without a `why`, the wallets' histories do not show it.
local function book(amount, from, to, why, why_received)
  local movement = { seq = announce('credit.moved'), at = now, from = from, to = to, amount = amount, why = why }
  redis.call('RPUSH', key.credit_journal(), cjson.encode(movement))
  for account, change in pairs({ [from] = -amount, [to] = amount }) do
    redis.call('HINCRBY', key.credit(), account, change)
    local shopper = why and account:match('^wallet:(.*)')
    if shopper then
      local entry = { at = now, amount = change, why = change > 0 and why_received or why }
      push_capped(key.wallet_history(shopper), entry, HISTORY_KEPT)
    end
  end
end

local function pay_debts(shopper)
  local debts = redis.call('HGETALL', key.debts(shopper))
  for i = 1, #debts, 2 do
    local creditor, amount = debts[i], math.min(debts[i + 1], balance(wallet(shopper)))
    if amount > 0 then
      book(amount, wallet(shopper), creditor, 'earned_twice', 'packet_refunded')
      if redis.call('HINCRBY', key.debts(shopper), creditor, -amount) == 0 then
        redis.call('HDEL', key.debts(shopper), creditor)
      end
    end
  end
end

local function move_credit(amount, from, to, why)
  if amount ~= 0 and from ~= to then
    book(amount, from, to, why)
    local shopper = to:match('^wallet:(.*)')
    if shopper then
      pay_debts(shopper)
    end
  end
end

local function is_guest(shopper)
  return not shopper:find('-', 1, true)
end

-- Returns a refusal, or nil. A request that a guest sent just before signing in is refused too:
-- what it earned would never reach their account.
local function check_audience(shopper, entry)
  if is_guest(shopper) and (entry == 'account' or redis.call('EXISTS', key.merged_into(shopper)) == 1) then
    return refuse('sign_in_required', 'account')
  end
end

local function note_earning(shopper, what, amount)
  if is_guest(shopper) then
    redis.call('HSET', key.earnings(shopper), what, amount)
  end
end
