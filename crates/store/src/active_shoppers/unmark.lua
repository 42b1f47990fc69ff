#!lua flags=allow-oom
-- Clears a shopper's bit. SETBIT alone would make a bitmap that is not there, with no expiry.
-- Keys: the bitmaps
-- Arguments: the shopper's number
-- Outcome: ok

for _, bitmap in ipairs(KEYS) do
  if redis.call('GETBIT', bitmap, ARGV[1]) == 1 then
    redis.call('SETBIT', bitmap, ARGV[1], 0)
  end
end
return ok(nil)
