#!lua flags=allow-oom
-- Forgets a shopper's address, and their reminders with it.
-- Arguments: shopper
-- Outcome: ok
-- @include events, email

forget_email(ARGV[1])
announce('shopper.changed', 'shopper', ARGV[1])
return ok(nil)
