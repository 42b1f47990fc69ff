-- A network's share of a sale: of the holds that start in any ten minutes, and of the front of its waiting list.
-- @include share, sale

local RUSH_WINDOW_MS = 600000

-- Nil where there is no limit.
local function share_of(sale, scale)
  if scale == 0 or sale.per_network == 0 then
    return nil
  end
  return sale.per_network or usual_share(sale.units / sale.limit, scale)
end

local function note_network(sale, shopper, network)
  if network then
    append('HSET', key.sale_networks(sale.id), shopper, table.concat(network.ids, ' '))
  end
end

local function count_turned_away(sale)
  redis.call('HINCRBY', key.sale(sale.id), 'turned_away', 1)
end

-- When a shopper may next start a hold. A sliding window, in which each shopper counts once.
local function next_start(sale, shopper, network)
  local share, at = network and share_of(sale, network.scale), now
  for i, id in ipairs(share and network.ids or {}) do
    local starts, most = key.sale_starts(sale.id, id), share * SHARES[i]
    local oldest = tonumber(redis.call('ZRANGE', starts, -most, -most, 'WITHSCORES')[2]) or 0
    if oldest + RUSH_WINDOW_MS > now then
      local own = tonumber(redis.call('ZSCORE', starts, shopper)) or 0
      at = math.max(at, own + RUSH_WINDOW_MS > now and own or oldest + RUSH_WINDOW_MS)
    end
  end
  return at
end

-- The start that each window has been given its expiry for, in this batch.
local kept_for = {}

-- A start in the future is booked, so those who wait for room come in at the same pace.
local function count_start(sale, shopper, network, at)
  for _, id in ipairs(network and share_of(sale, network.scale) and network.ids or {}) do
    local starts = key.sale_starts(sale.id, id)
    redis.call('ZADD', starts, at, shopper)
    if kept_for[starts] ~= at and redis.call('PEXPIRE', starts, at - now + RUSH_WINDOW_MS, 'GT') == 0 then
      redis.call('PEXPIRE', starts, at - now + RUSH_WINDOW_MS, 'NX')
    end
    kept_for[starts] = at
  end
end
