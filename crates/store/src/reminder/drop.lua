#!lua flags=allow-oom
-- Takes shoppers off a reminder, or with '' off all of theirs.
-- Arguments: reminder, shoppers
-- Outcome: ok
-- @include email

for _, shopper in ipairs({ unpack(ARGV, 2) }) do
  if ARGV[1] == '' then
    drop_reminders(shopper)
  else
    drop_reminder(shopper, ARGV[1])
  end
end
return ok(nil)
