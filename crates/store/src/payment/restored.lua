#!lua flags=allow-oom
-- Marks the shop as restored from a backup. It has forgotten invoices that were issued, so it
-- starts a new series, and it moves no money until it has caught up with Stripe.
-- Arguments: the new series
-- Outcome: ok
-- @include clock, events

local latest = redis.call('XREVRANGE', key.events(), '+', '-', 'COUNT', 1)[1]
redis.call('HSETNX', key.settings(), 'behind_stripe', latest and latest[1]:match('%d+') or 0)
redis.call('HSET', key.settings(), 'invoice_series', ARGV[1])
announce('settings.changed')
return ok(nil)
