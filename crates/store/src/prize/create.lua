#!lua
-- Fills a prize pool. A set keeps one of each member, so equal prizes are numbered.
-- Arguments: the pool as JSON, how many may be open
-- Outcomes: ok, also when repeated; not_found; forbidden; invalid, naming the field
-- @include pool

local pool, credit = cjson.decode(ARGV[1]), 0

if redis.call('EXISTS', key.pool(pool.id)) == 1 then
  return ok(nil)
elseif pool.ends_at <= now then
  return refuse('invalid', 'ends_at', 'too_early')
elseif redis.call('ZCOUNT', key.open_pools(), now + 1, '+inf') >= tonumber(ARGV[2]) then
  return refuse('forbidden', 'pools')
end
for _, prize in ipairs(pool.prizes) do
  local variant, suffix = prize.variant and load_variant(prize.variant), prize.suffix or ''
  if prize.variant and not variant then
    return refuse('not_found', 'variant' .. suffix)
  elseif variant and variant.is_hidden then
    return refuse('forbidden', 'status')
  elseif variant and variant.available < prize.count then
    return refuse('invalid', 'count' .. suffix, { too_large = variant.available })
  end
  prize.label, prize.suffix = variant and variant.label, nil
end

for kind, prize in ipairs(pool.prizes) do
  local members = {}
  for number = 1, prize.count do
    members[number] = kind .. ':' .. number
  end
  redis.call('SADD', key.pool_prizes(pool.id), unpack(members))
  credit = credit + prize.credit * prize.count
  if prize.variant then
    receive_stock(prize.variant, -prize.count, 'prize pool')
  end
end
move_credit(credit, SHOP, 'pool:' .. pool.id)
redis.call('SET', key.pool(pool.id), cjson.encode(pool))
redis.call('ZADD', key.open_pools(), pool.ends_at, pool.id)
redis.call('ZADD', key.credit_deadlines(), pool.ends_at, 'pool:' .. pool.id)
push_capped(key.pools(), pool.id, 100)
return ok(nil)
