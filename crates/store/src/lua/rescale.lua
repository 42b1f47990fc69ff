-- Keeps every amount's figure when the currency changes to one with other decimals, so that
-- 1,200.00 becomes 1,200. It visits every variant, but only in a shop that has never had an order.
-- @include events, search_index

local AMOUNT_SETTINGS = { 'delivery_fee', 'checkin_reward', 'packet_least_total', 'packet_least_share' }

-- `shift` is how many decimals are gained. Returns a refusal, or nil.
local function rescale(change, shift, max_price)
  local writes, fits = {}, true
  local function scaled(amount)
    local result = shift > 0 and amount * 10 ^ shift or amount / 10 ^ -shift
    fits = fits and result % 1 == 0 and result <= max_price
    return result
  end
  for _, name in ipairs(AMOUNT_SETTINGS) do
    if change[name] == cjson.null then
      table.insert(writes, { key.settings(), name, scaled(redis.call('HGET', key.settings(), name) or 0) })
    end
  end
  for id = 1, tonumber(redis.call('GET', key.variant_count()) or 0) do
    table.insert(writes, { key.variant(id), 'price', scaled(redis.call('HGET', key.variant(id), 'price')) })
  end
  for _, id in ipairs(redis.call('LRANGE', key.sales(), 0, -1)) do
    for _, variant in ipairs(cjson.decode(redis.call('HGET', key.sale(id), 'variants'))) do
      table.insert(writes, { key.sale(id), variant .. ':price', scaled(redis.call('HGET', key.sale(id), variant .. ':price')) })
    end
  end
  if not fits then
    return refuse('forbidden', 'currency', 'not_a_choice')
  end
  for _, write in ipairs(writes) do
    redis.call('HSET', unpack(write))
  end
  reindex('*')
  announce('catalog.changed')
end
