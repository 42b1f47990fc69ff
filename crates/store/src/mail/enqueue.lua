#!lua
-- Queues many mails. One that is queued already stays as it is.
-- Arguments: priority, jobs
-- Outcome: ok
-- @include job

for _, job in ipairs({ unpack(ARGV, 2) }) do
  enqueue_mail(ARGV[1], job)
end
return ok(nil)
