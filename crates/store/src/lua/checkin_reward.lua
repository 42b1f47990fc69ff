-- The credit for a check-in, within the day's ceiling and the network's share of it.
-- @include credit, share

local TWO_DAYS_MS = 2 * 24 * 3600000

-- Returns what was paid, and if that is less than was due, why.
local function reward_check_in(shopper, day, network)
  local reward, entry, per_day =
    unpack(redis.call('HMGET', key.settings(), 'checkin_reward', 'checkin_entry', 'checkin_rewards_per_day'))
  local what = 'day:' .. day
  reward, per_day = not check_audience(shopper, entry) and tonumber(reward) or 0, tonumber(per_day) or USUAL_REWARDS_PER_DAY
  if reward > 0 and network then
    if tonumber(redis.call('HGET', key.shares(what), 'paid') or 0) >= per_day then
      return 0, 'ceiling'
    elseif not take_share_of_reward(what, network, per_day, shopper, TWO_DAYS_MS) then
      return 0, 'network'
    end
    redis.call('HINCRBY', key.shares(what), 'paid', 1)
  end
  move_credit(reward, SHOP, wallet(shopper), 'check_in')
  return reward
end
