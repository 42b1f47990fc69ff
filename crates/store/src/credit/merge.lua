#!lua flags=allow-oom
-- Moves what a guest has earned into an account. What both earned by one day's check-in, or from
-- one packet, counts once: the guest's goes back to where it came from, or is owed if it was spent.
-- Arguments: guest, account, today's number, their network as JSON
-- Outcome: ok(whether to call again)
-- @include deadlines, packet, streak, checkin_reward

local AT_ONCE = 100

local guest, account, today = ARGV[1], ARGV[2], tonumber(ARGV[3])

local function take_back(amount, source)
  if amount > 0 and source ~= wallet(account) then
    redis.call('HINCRBY', key.debts(account), source, amount)
    pay_debts(account)
  end
end

-- A ticket that was used takes the guest's latest prize with it. A confirmed order is never undone,
-- and then the ticket is owed.
local function take_back_ticket()
  local unused = tonumber(redis.call('HGET', key.prize_tickets(), account) or 0)
  local latest = unused < 1 and redis.call('LINDEX', key.prizes_drawn(guest), 0)
  local prize = latest and cjson.decode(latest)
  local order = prize and load_order(prize.order)
  if not prize or (order and order.state ~= 'held') then
    return redis.call('HINCRBY', key.prize_tickets(), account, -1)
  end
  redis.call('LPOP', key.prizes_drawn(guest))
  take_back(prize.credit, SHOP)
  if order then
    order.given_up_for = 'ticket'
    give_up(order)
  end
end

local merge = {}

function merge.day(day, reward)
  if redis.call('SETBIT', key.checkins(account), day, 1) == 1 then
    take_back(reward, SHOP)
    take_back_ticket()
  elseif reward == 0 and tonumber(day) == today and redis.call('HGET', key.settings(), 'checkin_entry') == 'account' then
    reward_check_in(account, day, read_network(ARGV[4]))
  end
end

function merge.packet(id, share)
  local grabs = key.packet_grabs(id)
  if redis.call('HSETNX', grabs, account, redis.call('HGET', grabs, guest)) == 1 then
    redis.call('HDEL', grabs, guest)
  else
    take_back(share, source_of(load_packet(id)))
  end
end

local function merge_list(list_of)
  while redis.call('LMOVE', list_of(guest), list_of(account), 'RIGHT', 'LEFT') do end
  redis.call('LTRIM', list_of(account), 0, HISTORY_KEPT - 1)
end

merge_list(key.wallet_history)
move_credit(balance(wallet(guest)), wallet(guest), wallet(account))
local tickets = redis.call('HGET', key.prize_tickets(), guest)
if tickets then
  redis.call('HINCRBY', key.prize_tickets(), account, tickets)
  redis.call('HDEL', key.prize_tickets(), guest)
end

local earnings = redis.call('HRANDFIELD', key.earnings(guest), AT_ONCE, 'WITHVALUES')
for i = 1, #earnings, 2 do
  local kind, which = earnings[i]:match('^(%a+):(.*)')
  merge[kind](which, tonumber(earnings[i + 1]))
  redis.call('HDEL', key.earnings(guest), earnings[i])
end
if #earnings > 0 then
  return ok(true)
end
merge_list(key.prizes_drawn)
drop_streak(guest, today)
post_streak(account, today)
return ok(false)
