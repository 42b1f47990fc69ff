#!lua flags=allow-oom
-- Frees a name, unless another account has it by now.
-- Keys: the name
-- Arguments: the account
-- Outcome: ok

if redis.call('GET', KEYS[1]) == ARGV[1] then
  redis.call('DEL', KEYS[1])
end
return ok(nil)
