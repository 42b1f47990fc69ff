-- A prize pool. Its credit is in an account of its own, and its products are out of stock until
-- they are won or returned, each with a receipt.
-- @include credit, stock

local function load_pool(id)
  local json = redis.call('GET', key.pool(id))
  return json and cjson.decode(json)
end

local function close_pool(pool)
  local account = 'pool:' .. pool.id
  if not pool.is_over then
    move_credit(balance(account), account, SHOP)
    for _, prize in ipairs(pool.prizes) do
      if prize.variant and prize.left > 0 then
        receive_stock(prize.variant, prize.left, 'unwon prizes')
      end
    end
    pool.is_over, pool.ends_at = true, math.min(pool.ends_at, now)
    redis.call('SET', key.pool(pool.id), cjson.encode(pool))
    redis.call('UNLINK', key.pool_prizes(pool.id))
    redis.call('ZREM', key.open_pools(), pool.id)
  end
  redis.call('ZREM', key.credit_deadlines(), account)
end
