-- How orders end, and what happens when a sale's deadlines pass.
-- @include waiting_list, cart_token

local LAPSES_AT_ONCE, ASK_STRIPE_FOR_MS = 25, 60000

-- A cart that was held for paying becomes a cart again. If it is just as it was, so is its token.
local function return_to_cart(order)
  local cart = key.cart(order.shopper)
  local token = redis.call('EXISTS', cart) == 0 and order.cart_token or order.id
  for _, line in ipairs(order.lines) do
    local quantity = math.max(line.quantity, redis.call('HGET', cart, line.variant) or 0)
    redis.call('HSET', cart, line.variant, quantity)
  end
  redis.call('DEL', key.spent_token(order.shopper, token))
  revise_cart(order.shopper, token)
end

-- Ends a live order. A sale's units go to its waiting list or back on sale.
local function end_order(order, state, by, sale)
  if order.cart_token and order.state == 'held' and by ~= 'merchant' and not order.is_given_up then
    return_to_cart(order)
  end
  transition(order, state, by, sale)
  if not sale then
    return
  end
  local participation = load_participation(sale, order.shopper)
  participation[state] = (participation[state] or 0) + 1
  -- Someone who bought both as a guest and in their account still has a claim.
  local other = load_order(participation.other_purchase)
  if other and is_live(other) then
    redis.call('HSET', key.sale_claims(sale.id), order.shopper, other.id)
  end
  save_participation(sale, order.shopper, participation)
  serve_waiting(sale)
end

-- True once the payment page has closed by itself, and Stripe still cannot be asked how.
local function is_beyond_asking(order, page)
  return now >= page.expires_at + ASK_STRIPE_FOR_MS
    and redis.call('HEXISTS', key.job_failures('main'), 'payment:' .. order.id) == 1
    and redis.call('HEXISTS', key.settings(), 'behind_stripe') == 0
end

-- Ends a hold whose time is up. If its payment page is open, its shopper may just have paid. So a
-- job closes the page first, and the units go only when Stripe says that nobody did.
local function lapse(order, sale)
  local page = order.pay_url and order.payments[#order.payments]
  if page and not is_beyond_asking(order, page) then
    enqueue('payment:' .. order.id, now)
    reschedule(order, sale, math.max(page.expires_at, now) + ASK_STRIPE_FOR_MS)
  elseif order.is_given_up then
    end_order(order, 'cancelled', 'shopper', sale)
  else
    end_order(order, 'expired', 'deadline', sale)
  end
end

-- For signing in and for deleting an account, which cannot wait for Stripe.
local function give_up(order, sale)
  order.is_given_up = true
  if order.pay_url then
    order.expires_at = now
    save_order(order, 'changed')
  end
  lapse(order, sale)
end

-- A hold is over at its deadline, whether or not a sweeper has been by.
local function lapse_if_due(sale, order)
  if order and order.state == 'held' and now >= order.expires_at then
    lapse(order, sale)
  end
  return order
end

-- Returns whether any had lapsed.
local function lapse_holds(sale)
  local due = redis.call('ZRANGE', key.sale_holds(sale.id), '-inf', now, 'BYSCORE', 'LIMIT', 0, LAPSES_AT_ONCE)
  for _, id in ipairs(due) do
    -- An earlier one may have served its shopper, and so given it a later deadline.
    lapse_if_due(sale, load_order(id))
  end
  return #due > 0
end

-- When the sale next needs a sweep, or nil if it never will.
local function next_deadline(sale)
  local first_hold = tonumber(redis.call('ZRANGE', key.sale_holds(sale.id), 0, 0, 'WITHSCORES')[2])
  if sale.closed_seq then
    return first_hold
  elseif sale.awaits_shares or (sale.awaits_draw and not sale.is_paused) or next_waiting(sale) then
    return math.max(now, sale.opens_at)
  end
  local first_deferred = tonumber(redis.call('ZRANGE', key.sale_deferred(sale.id), 0, 0, 'WITHSCORES')[2])
  return math.min(first_hold or sale.closes_at, first_deferred or sale.closes_at, sale.closes_at)
end
