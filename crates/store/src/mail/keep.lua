#!lua
-- Keeps a mail for its recipient to read on a page.
-- Arguments: reader, the mail as JSON
-- Outcome: ok

local MAILS_KEPT, KEPT_SECONDS = 20, 24 * 3600

redis.call('LPUSH', key.inbox(ARGV[1]), ARGV[2])
redis.call('LTRIM', key.inbox(ARGV[1]), 0, MAILS_KEPT - 1)
redis.call('EXPIRE', key.inbox(ARGV[1]), KEPT_SECONDS)
return ok(nil)
