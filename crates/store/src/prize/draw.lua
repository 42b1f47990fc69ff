#!lua
-- Spends a ticket on one prize. SPOP picks at random and removes in one step, so the odds are
-- exactly what is left, and no prize is won twice.
-- Arguments: shopper, pool, operation id, an order's id and secret, rate limits as JSON, their network as JSON
-- Outcomes: ok(what was drawn), the same for a repeated operation; rate_limited; not_found;
--   closed; sold_out; sign_in_required; forbidden, without a ticket or past the network's share
-- @include limit, lifecycle, pool, share

local CONFIRM_WITHIN_MS = 7 * 24 * 3600 * 1000

local shopper, id, op, order_id, secret, limits, network = unpack(ARGV)
local pool, done = load_pool(id), key.operation(shopper, 'draw:' .. op)

local earlier = redis.call('GET', done)
if earlier then
  return ok(cjson.decode(earlier))
end
local refusal = over_limits(limits) or (not pool and refuse('not_found', 'pool')) or check_audience(shopper, pool.entry)
if refusal then
  return refusal
elseif pool.is_over or now >= pool.ends_at then
  return refuse('closed', 'pool')
elseif redis.call('SCARD', key.pool_prizes(id)) == 0 then
  return refuse('sold_out', 'pool')
elseif tonumber(redis.call('HGET', key.prize_tickets(), shopper) or 0) < 1 then
  return refuse('forbidden', 'ticket')
end
local prizes = 0
for _, prize in ipairs(pool.prizes) do
  prizes = prizes + prize.count
end
if not take_share_of_reward('pool:' .. id, read_network(network), prizes, shopper, pool.ends_at - now) then
  return refuse('forbidden', 'network')
end

redis.call('HINCRBY', key.prize_tickets(), shopper, -1)
local prize = pool.prizes[tonumber(redis.call('SPOP', key.pool_prizes(id)):match('%d+'))]
prize.left = prize.left - 1
redis.call('SET', key.pool(id), cjson.encode(pool))
move_credit(prize.credit, 'pool:' .. id, wallet(shopper), 'prize')

if prize.variant then
  local line = { variant = prize.variant, quantity = 1, price = 0, label = prize.label }
  local order = new_order(order_id, secret, shopper, { line })
  order.expires_at, order.is_prize, order.is_private = now + CONFIRM_WITHIN_MS, true, true
  receive_stock(prize.variant, 1, 'won as a prize')
  transition(order, 'held', 'shopper')
end

local drawn = { at = now, credit = prize.credit, label = prize.label, order = prize.variant and order_id }
push_capped(key.prizes_drawn(shopper), drawn, HISTORY_KEPT)
redis.call('SET', done, cjson.encode(drawn), 'EX', 24 * 3600)
return ok(drawn)
