-- Keeps the best-seller boards in step with orders, in the same script that changes them.
-- @include clock, search_index

local DAY_BOARD_SECONDS = 40 * 24 * 3600

-- Lua has no time zones, so Rust says which day it is. This checks that midnight has not passed
-- since; if it has, the script answers `wrong_day()` and Rust asks again.
local function read_today(json)
  local today = cjson.decode(json)
  return today.starts_at <= now and now < today.ends_at and today
end

local function wrong_day()
  return { 'wrong_day', cjson.encode(now) }
end

-- Adds an order's units to the boards of the day it was placed, or with sign -1 takes them off.
local function count_units(order, sign, today)
  if order.is_prize then
    return
  end
  local boards = { key.best_sellers(order.day), key.best_sellers('all') }
  local week = key.best_sellers('week:' .. today.date)
  -- The week's board is a union that its first reader builds. From then on it is kept up here.
  if order.day >= today.week_from and redis.call('EXISTS', week) == 1 then
    table.insert(boards, week)
  end
  for _, board in ipairs(boards) do
    for _, line in ipairs(order.lines) do
      if tonumber(redis.call('ZINCRBY', board, sign * line.quantity, line.label.handle)) <= 0 then
        redis.call('ZREM', board, line.label.handle)
      end
    end
  end
  for _, line in ipairs(order.lines) do
    reindex(line.label.handle)
  end
  redis.call('EXPIRE', boards[1], DAY_BOARD_SECONDS, 'NX')
end
