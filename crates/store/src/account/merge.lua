#!lua flags=allow-oom
-- Moves what a guest has into an account. Everything is moved, not copied, so it arrives once
-- however often this runs.
-- Arguments: guest, account, the cart's next token, the most lines and the most units on one
-- Outcome: ok(whether to call again, because there was more than one call may move)
-- @include cart, deadlines, email

local SALES_AT_ONCE, ORDERS_AT_ONCE, MERGE_KEPT_SECONDS = 20, 100, 600

local guest, account, token = unpack(ARGV)
local max_lines, max_units = tonumber(ARGV[4]), tonumber(ARGV[5])

local function merge_cart()
  local cart, lines = key.cart(account), cart_lines(guest)
  for _, line in ipairs(lines) do
    local before = redis.call('HGET', cart, line.variant)
    if before or redis.call('HLEN', cart) < max_lines then
      redis.call('HSET', cart, line.variant, math.min((before or 0) + line.quantity, max_units))
      local seen = redis.call('HGET', key.cart_prices(guest), line.variant)
      if seen then
        redis.call('HSET', key.cart_prices(account), line.variant, seen)
      end
    end
  end
  if #lines > 0 then
    delete_cart(guest)
    revise_cart(account, token)
  end
end

-- An account's own address stays. A guest's resets the password only of the account that they made.
local function merge_email()
  local email = load_email(guest)
  if email and not has_email(account) then
    email.resets_password = guest:sub(1, 8) == account:sub(1, 8)
    save_email(account, email)
  end
  for _, reminder in ipairs(redis.call('SMEMBERS', key.reminders(guest))) do
    add_reminder(account, reminder, redis.call('HGET', key.reminded(reminder), guest))
  end
  forget_email(guest)
end

local function merge_order(order)
  -- Followers are not told of what was bought while signed out.
  order.shopper, order.is_private = account, order.is_private or order.placed_at ~= nil or nil
  save_order(order, 'adopted')
  redis.call('ZREM', key.shopper_orders(guest), order.id)
  redis.call('ZADD', key.shopper_orders(account), order.number, order.id)
end

-- A purchase outranks a hold that is being paid, that any other hold, and that a place on the waiting list.
local function strength(order, participation)
  return order and ({ fulfilled = 5, placed = 5, held = order.pay_url and 4 or 3 })[order.state] or (is_waiting(participation) and 2) or (order and 1) or 0
end

-- In a drop, one hold's pieces join the other as far as the limit allows. Nobody can come between.
local function join_holds(sale, kept, spare)
  local room, lines = sale.limit - units_in(kept), {}
  for _, line in ipairs(spare.lines) do
    if line.quantity <= room then
      room = room - line.quantity
      table.insert(lines, cjson.decode(cjson.encode(line)))
    end
  end
  spare.given_up_for = #lines < #spare.lines and 'claim' or nil
  transition(spare, 'cancelled', 'shopper', sale)
  for _, line in ipairs(lines) do
    add_line(sale, kept, line)
  end
  serve_waiting(sale)
end

-- One claim is left: the stronger, or of two equals the account's. A purchase is never undone.
local function merge_participation(sale)
  lapse_if_due(sale, latest_order(sale, guest))
  lapse_if_due(sale, latest_order(sale, account))
  local guest_order, own_order = latest_order(sale, guest), latest_order(sale, account)
  local theirs, own = load_participation(sale, guest), load_participation(sale, account)
  local spare_order = guest_order
  if guest_order then
    merge_order(guest_order)
  end
  if strength(guest_order, theirs) > strength(own_order, own) then
    drop_ticket(sale, account, own)
    if is_waiting(theirs) and not is_over(sale) then
      leave_list(sale, guest, theirs.ticket)
      join_list(sale, account, theirs.ticket)
    end
    own.ticket, own.draw_ticket, spare_order = theirs.ticket, theirs.draw_ticket or own.draw_ticket, own_order
    if guest_order then
      redis.call('HSET', key.sale_claims(sale.id), account, guest_order.id)
    end
    local network = redis.call('HGET', key.sale_networks(sale.id), guest)
    if network then
      redis.call('HSET', key.sale_networks(sale.id), account, network)
    end
  else
    drop_ticket(sale, guest, theirs)
    own.draw_ticket = own.draw_ticket or theirs.draw_ticket
  end
  if spare_order and (UNITS[spare_order.state] == 'sold' or spare_order.pay_url) then
    own.other_purchase = spare_order.id
  end
  own.is_removed = own.is_removed or theirs.is_removed
  own.invited = own.invited or theirs.invited
  own.expired = (own.expired or 0) + (theirs.expired or 0)
  own.put_back = (own.put_back or 0) + (theirs.put_back or 0)
  own.cancelled = (own.cancelled or 0) + (theirs.cancelled or 0)
  save_participation(sale, account, own)
  redis.call('HDEL', key.sale_participants(sale.id), guest)
  redis.call('HDEL', key.sale_claims(sale.id), guest)
  redis.call('HDEL', key.sale_networks(sale.id), guest)
  redis.call('ZADD', key.shopper_sales(account), 'GT', redis.call('ZSCORE', key.shopper_sales(guest), sale.id), sale.id)
  redis.call('ZREM', key.shopper_sales(guest), sale.id)
  local kept = spare_order and can_repack(sale, spare_order) and live_order(sale, account)
  if kept and can_repack(sale, kept) then
    join_holds(sale, kept, spare_order)
  elseif spare_order and spare_order.state == 'held' then
    spare_order.given_up_for = 'claim'
    give_up(spare_order, sale)
  end
  announce('standing.adopted', 'shopper', account, 'sale', sale.id)
end

redis.call('SET', key.merged_into(guest), account, 'EX', MERGE_KEPT_SECONDS)
merge_cart()
merge_email()
local nickname = redis.call('HGET', key.nicknames(), guest)
if nickname then
  redis.call('HSETNX', key.nicknames(), account, nickname)
  redis.call('HDEL', key.nicknames(), guest)
end

local sales = redis.call('ZRANGE', key.shopper_sales(guest), 0, SALES_AT_ONCE - 1, 'REV')
for _, id in ipairs(sales) do
  merge_participation(load_sale(id))
end
if #sales == SALES_AT_ONCE then
  return ok(true)
end

local orders = redis.call('ZRANGE', key.shopper_orders(guest), 0, ORDERS_AT_ONCE - 1)
for _, id in ipairs(orders) do
  merge_order(load_order(id))
end
announce('shopper.adopted', 'shopper', account, 'guest', guest)
return ok(#orders == ORDERS_AT_ONCE)
