#!lua
-- Adds a batch of views to the most-viewed boards, once however often it is sent.
-- Keys: the batch's mark, and the boards for today, this week and all time
-- Arguments: handle to views, as JSON
-- Outcome: ok

local batch, today, week, all_time = unpack(KEYS)
local views = cjson.decode(ARGV[1])

if redis.call('SET', batch, 1, 'NX', 'EX', 600) then
  local week_is_built = redis.call('EXISTS', week) == 1
  for handle, count in pairs(views) do
    redis.call('ZINCRBY', today, count, handle)
    redis.call('ZINCRBY', all_time, count, handle)
    if week_is_built then
      redis.call('ZINCRBY', week, count, handle)
    end
  end
  redis.call('EXPIRE', today, 40 * 24 * 3600, 'NX')
end
return ok(nil)
