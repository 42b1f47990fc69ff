#!lua
-- Adds a signed quantity to a cart line, or sets it. Zero or less removes the line.
-- Reading the cart in Rust and writing it back would lose one of two changes made at once.
-- Arguments: shopper, operation id, the cart's next token, variant, `add` or `set`, quantity,
--   the most lines allowed, the most units allowed on a line, rate limits as JSON
-- Outcomes: ok(cart), also for a repeated operation; rate_limited; not_found; invalid, past a limit
-- @include limit, cart

local caller, op, token, variant, how = unpack(ARGV)
local quantity, max_lines, max_units = tonumber(ARGV[6]), tonumber(ARGV[7]), tonumber(ARGV[8])
-- A change that a guest sent just before signing in follows them, but cannot read their account's cart.
local owner = redis.call('GET', key.merged_into(caller)) or caller
local cart = key.cart(owner)

if redis.call('EXISTS', key.operation(caller, op)) == 1 then
  return ok(read_cart(caller))
end
local too_fast = over_limits(ARGV[9])
if too_fast then
  return too_fast
elseif redis.call('EXISTS', key.variant(variant)) == 0 then
  return refuse('not_found', 'variant')
end

local before = tonumber(redis.call('HGET', cart, variant) or 0)
local after = math.max(0, how == 'add' and before + quantity or quantity)
if after > before and redis.call('HGET', key.variant(variant), 'hidden') == '1' then
  return refuse('not_found', 'variant')
elseif after > max_units then
  return refuse('invalid', 'quantity', { too_large = max_units })
elseif before == 0 and after > 0 and redis.call('HLEN', cart) >= max_lines then
  return refuse('invalid', 'variant', { too_many = max_lines })
end

redis.call('SET', key.operation(caller, op), 1, 'EX', 900)
if after ~= before then
  if redis.call('HINCRBY', cart, variant, after - before) == 0 then
    redis.call('HDEL', cart, variant)
    redis.call('HDEL', key.cart_prices(owner), variant)
  end
  revise_cart(owner, token)
end
return ok(read_cart(caller))
