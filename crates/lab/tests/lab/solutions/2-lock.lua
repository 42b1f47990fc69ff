local lock, token = KEYS[1], ARGV[1]

-- In a script, nobody can take the lock between the look and the delete.
if redis.call('GET', lock) ~= token then
  return 0
end
return redis.call('DEL', lock)
