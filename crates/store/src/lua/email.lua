-- A shopper's verified address, and the reminders that go to it.

local function load_email(shopper)
  local json = redis.call('HGET', key.emails(), shopper)
  return json and cjson.decode(json)
end

local function drop_email(shopper)
  local email = load_email(shopper)
  if email then
    redis.call('HDEL', key.emails(), shopper)
    redis.call('SREM', key.mailbox(email.mailbox), shopper)
  end
end

local function save_email(shopper, email)
  drop_email(shopper)
  redis.call('HSET', key.emails(), shopper, cjson.encode(email))
  redis.call('SADD', key.mailbox(email.mailbox), shopper)
end

local function add_reminder(shopper, reminder, since)
  redis.call('HSETNX', key.reminded(reminder), shopper, since)
  redis.call('SADD', key.reminders(shopper), reminder)
end

local function drop_reminder(shopper, reminder)
  redis.call('HDEL', key.reminded(reminder), shopper)
  redis.call('SREM', key.reminders(shopper), reminder)
end

local function drop_reminders(shopper)
  for _, reminder in ipairs(redis.call('SMEMBERS', key.reminders(shopper))) do
    drop_reminder(shopper, reminder)
  end
end

local function forget_email(shopper)
  drop_email(shopper)
  drop_reminders(shopper)
  redis.call('DEL', key.email_code(shopper), key.inbox(shopper))
end
