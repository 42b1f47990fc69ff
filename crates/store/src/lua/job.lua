-- Asks for work that leaves the shop, in the same step as the change that needs it. So no job is
-- lost, and none exists for a change that did not happen.
-- @include clock

local function enqueue(job, at)
  redis.call('ZADD', key.jobs('main'), 'LT', at, job)
end

-- For work that may hang for good. Returns whether there was room.
local function enqueue_capped(queue, max_jobs, job, at)
  if redis.call('ZCARD', key.jobs(queue)) < max_jobs then
    return redis.call('ZADD', key.jobs(queue), 'NX', at, job)
  end
  redis.call('INCR', key.jobs_dropped())
  redis.call('EXPIRE', key.jobs_dropped(), 7 * 24 * 3600)
  return false
end

local function is_mail_kept()
  local demo, rehearsal, workshop = unpack(redis.call('HMGET', key.settings(), 'demo', 'rehearsal', 'workshop'))
  return demo or rehearsal == '1' or workshop == '1'
end

local function has_mail()
  return redis.call('HGET', key.settings(), 'has_smtp') == '1' or is_mail_kept()
end

-- `priority` is urgent, normal or bulk.
local function enqueue_mail(priority, job, at)
  return has_mail() and enqueue_capped('mail-' .. priority, 100000, job, at or now)
end

local function has_email(shopper)
  return redis.call('HEXISTS', key.emails(), shopper) == 1
end
