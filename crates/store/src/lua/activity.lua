-- What an account has done lately, for its followers' timelines: a list that is trimmed at each push.

local ACTIVITY_KEPT = 20

local function drop_activity(shopper, kind, object)
  for _, json in ipairs(redis.call('LRANGE', key.activities(shopper), 0, -1)) do
    local activity = cjson.decode(json)
    if activity.kind == kind and activity.object == object then
      redis.call('LREM', key.activities(shopper), 1, json)
    end
  end
end

local function add_activity(shopper, kind, object, at)
  if shopper:find('-', 1, true) then
    redis.call('LPUSH', key.activities(shopper), cjson.encode({ kind = kind, object = object, at = tonumber(at) }))
    redis.call('LTRIM', key.activities(shopper), 0, ACTIVITY_KEPT - 1)
    redis.call('ZADD', key.actors(), 'GT', at, shopper)
  end
end
