#!lua flags=no-writes
-- Reads a page of credit balances, with the number of the latest change. For a packet or a prize
-- pool it also adds up what is really in it.
-- Arguments: HSCAN's cursor
-- Outcome: ok(the next cursor, the sequence number, balances)

local contents = {}

function contents.packet(id)
  local sum = 0
  for _, share in ipairs(redis.call('LRANGE', key.packet_shares(id), 0, -1)) do
    sum = sum + share
  end
  return sum
end

function contents.pool(id)
  local prizes, sum = cjson.decode(redis.call('GET', key.pool(id))).prizes, 0
  for _, member in ipairs(redis.call('SMEMBERS', key.pool_prizes(id))) do
    sum = sum + prizes[tonumber(member:match('%d+'))].credit
  end
  return sum
end

local cursor, fields = unpack(redis.call('HSCAN', key.credit(), ARGV[1], 'COUNT', 200))
local balances = {}
for i = 1, #fields, 2 do
  local kind, id = fields[i]:match('^(%a+):(.*)')
  table.insert(balances, { account = fields[i], amount = fields[i + 1], contents = contents[kind] and contents[kind](id) })
end
return ok({ cursor = cursor, seq = tonumber(redis.call('GET', key.sequence()) or 0), balances = list(balances) })
