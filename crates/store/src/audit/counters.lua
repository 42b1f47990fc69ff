#!lua flags=no-writes
-- Reads hashes of counters, together with the number of the latest change.
-- Arguments: the hashes' keys, all in the till
-- Outcome: ok(for each, the sequence number and its fields)

local seq = tonumber(redis.call('GET', key.sequence()) or 0)

local counters = {}
for i, hash in ipairs(ARGV) do
  local flat, fields = redis.call('HGETALL', hash), {}
  for j = 1, #flat, 2 do
    fields[flat[j]] = flat[j + 1]
  end
  counters[i] = { seq = seq, fields = fields }
end
return ok(list(counters))
