#!lua
-- Queues a password reset for each account that has verified a mailbox. The answer is the same
-- whether or not any has.
-- Arguments: mailbox, a nonce, rate limits as JSON
-- Outcomes: ok; rate_limited
-- @include limit, job, email

local MAX_ACCOUNTS = 3

local too_fast, sent = over_limits(ARGV[3]), 0
if too_fast then
  return too_fast
end
for _, shopper in ipairs(redis.call('SRANDMEMBER', key.mailbox(ARGV[1]), 200)) do
  if sent < MAX_ACCOUNTS and load_email(shopper).resets_password then
    sent = sent + 1
    enqueue_mail('urgent', 'reset:' .. shopper .. ':' .. ARGV[2])
  end
end
return ok(nil)
