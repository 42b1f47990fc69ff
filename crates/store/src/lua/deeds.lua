-- What an account has done lately, for its followers' timelines: a list that is trimmed at each push.

local DEEDS_KEPT = 20

local function drop_deed(shopper, kind, object)
  for _, json in ipairs(redis.call('LRANGE', key.deeds(shopper), 0, -1)) do
    local deed = cjson.decode(json)
    if deed.kind == kind and deed.object == object then
      redis.call('LREM', key.deeds(shopper), 1, json)
    end
  end
end

local function add_deed(shopper, kind, object, at)
  if shopper:find('-', 1, true) then
    redis.call('LPUSH', key.deeds(shopper), cjson.encode({ kind = kind, object = object, at = tonumber(at) }))
    redis.call('LTRIM', key.deeds(shopper), 0, DEEDS_KEPT - 1)
    redis.call('ZADD', key.doers(), 'GT', at, shopper)
  end
end
