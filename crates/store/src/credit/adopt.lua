#!lua
-- Moves what a guest has earned into an account. What both earned by one day's check-in, or from
-- one packet, counts once: the guest's goes back to where it came from, as far as it is unspent.
-- Arguments: guest, account, today's number
-- Outcome: ok(whether to call again)
-- @include packet, streak

local AT_ONCE = 100

local guest, account, today = ARGV[1], ARGV[2], tonumber(ARGV[3])

local function take_back(amount, source)
  move_credit(math.min(amount, balance(wallet(account))), wallet(account), source, 'earned_twice')
end

local adopt = {}

function adopt.day(day, reward)
  if redis.call('SETBIT', key.checkins(account), day, 1) == 1 then
    take_back(reward, SHOP)
    redis.call('HINCRBY', key.prize_tickets(), account, -1)
  end
end

function adopt.packet(id, share)
  local grabs = key.packet_grabs(id)
  if redis.call('HSETNX', grabs, account, redis.call('HGET', grabs, guest)) == 1 then
    redis.call('HDEL', grabs, guest)
  else
    take_back(share, source_of(load_packet(id)))
  end
end

move_credit(balance(wallet(guest)), wallet(guest), wallet(account))
for _, lists in ipairs({
  { from = key.wallet_history(guest), to = key.wallet_history(account) },
  { from = key.prizes_drawn(guest), to = key.prizes_drawn(account) },
}) do
  while redis.call('LMOVE', lists.from, lists.to, 'RIGHT', 'LEFT') do end
  redis.call('LTRIM', lists.to, 0, HISTORY_KEPT - 1)
end
local tickets = redis.call('HGET', key.prize_tickets(), guest)
if tickets then
  redis.call('HINCRBY', key.prize_tickets(), account, tickets)
  redis.call('HDEL', key.prize_tickets(), guest)
end

local earnings = redis.call('HRANDFIELD', key.earnings(guest), AT_ONCE, 'WITHVALUES')
for i = 1, #earnings, 2 do
  local kind, which = earnings[i]:match('^(%a+):(.*)')
  adopt[kind](which, tonumber(earnings[i + 1]))
  redis.call('HDEL', key.earnings(guest), earnings[i])
end
drop_streak(guest, today)
post_streak(account, today)
return ok(#earnings > 0)
