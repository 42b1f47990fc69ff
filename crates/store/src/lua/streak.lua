-- A shopper's check-ins are a bitmap with a bit for each day, so a year takes 46 bytes, and months
-- and years have no seams for a streak to break on.

local STREAKS_KEPT_SECONDS = 4 * 24 * 3600

local function has_checked_in(shopper, day)
  return day >= 0 and redis.call('GETBIT', key.checkins(shopper), day) == 1
end

-- Days in a row, up to today, or up to yesterday while today is still to do.
local function streak_of(shopper, today)
  local last = has_checked_in(shopper, today) and today or today - 1
  local day = last
  while has_checked_in(shopper, day) do
    day = day - 1
  end
  return last - day
end

-- A streak is on the board for the day that it reaches and the next, so a broken one leaves by itself.
local function post_streak(shopper, today)
  local streak = streak_of(shopper, today)
  for day = today, has_checked_in(shopper, today) and today + 1 or today do
    if streak > 0 then
      redis.call('ZADD', key.streaks(day), streak, shopper)
      redis.call('EXPIRE', key.streaks(day), STREAKS_KEPT_SECONDS)
    end
  end
  return streak
end

local function drop_streak(shopper, today)
  redis.call('DEL', key.checkins(shopper))
  redis.call('ZREM', key.streaks(today), shopper)
  redis.call('ZREM', key.streaks(today + 1), shopper)
end
