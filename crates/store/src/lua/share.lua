-- A cookie costs nothing, but an address does. So one network gets only a share of anything scarce.
-- A network is { ids, scale }. `ids` are keyed hashes: of the network, and for IPv6 of its /48 too,
-- which has ten shares.

local SHARES = { 1, 10 }

local function read_network(json)
  return json ~= 'null' and cjson.decode(json) or nil
end

-- How many of a network's shoppers, where there is enough for `shoppers` in all.
local function usual_share(shoppers, scale)
  return math.max(1, math.floor(math.max(3, math.floor(shoppers / 50)) * scale + 0.5))
end

-- Returns whether a shopper is within their network's share. They are counted once.
local function take_share(what, ids, share, shopper)
  local shares = key.shares(what)
  local taken = redis.call('HMGET', shares, shopper, unpack(ids))
  if taken[1] then
    return true
  end
  for i in ipairs(ids) do
    if tonumber(taken[i + 1] or 0) >= share * SHARES[i] then
      return false
    end
  end
  for _, id in ipairs(ids) do
    redis.call('HINCRBY', shares, id, 1)
  end
  redis.call('HSET', shares, shopper, 1)
  return true
end

-- For a reward of which there are `count`, and which is over in `lasts_ms`.
local function take_share_of_reward(what, network, count, shopper, lasts_ms)
  if not network then
    return true
  end
  local is_within = take_share(what, network.ids, usual_share(count, network.scale), shopper)
  redis.call('PEXPIRE', key.shares(what), lasts_ms)
  return is_within
end
