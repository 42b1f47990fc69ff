#!lua
-- Checks a shopper in. SETBIT returns what the bit was, so only the day's first call is rewarded.
-- Arguments: shopper, today as JSON, rate limits as JSON, their network as JSON
-- Outcomes: ok(streak, whether it is new, reward); rate_limited; sign_in_required
-- @include limit, board, checkin_reward, streak

local shopper, today = ARGV[1], read_today(ARGV[2])
if not today then
  return wrong_day()
end
local refusal = over_limits(ARGV[3]) or check_audience(shopper, 'anyone')
if refusal then
  return refusal
elseif redis.call('SETBIT', key.checkins(shopper), today.number, 1) == 1 then
  return ok({ streak = streak_of(shopper, today.number), is_new = false, reward = 0 })
end

local reward, unrewarded = reward_check_in(shopper, today.number, read_network(ARGV[4]))
note_earning(shopper, 'day:' .. today.number, reward)
redis.call('HINCRBY', key.prize_tickets(), shopper, 1)
announce('shopper.checked_in', 'shopper', shopper)
return ok({ streak = post_streak(shopper, today.number), is_new = true, reward = reward, unrewarded = unrewarded })
