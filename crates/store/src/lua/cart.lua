-- A cart holds only quantities. What is charged is read from the till each time.
-- @include stock, cart_token

local function cart_lines(shopper)
  local fields, lines = redis.call('HGETALL', key.cart(shopper)), {}
  for i = 1, #fields, 2 do
    local line = load_variant(fields[i])
    line.variant, line.quantity = fields[i], tonumber(fields[i + 1])
    line.available, line.is_hidden = line.is_hidden and 0 or line.available, nil
    table.insert(lines, line)
  end
  table.sort(lines, function(a, b) return tonumber(a.variant) < tonumber(b.variant) end)
  return lines
end

-- Remembers the prices that the shopper is shown, and gives a line whose price has changed its `was`.
local function note_prices(shopper, lines)
  local prices, currency = key.cart_prices(shopper), redis.call('HGET', key.settings(), 'currency')
  for _, line in ipairs(lines) do
    local seen = cjson.decode(redis.call('HGET', prices, line.variant) or '{}')
    if seen.price ~= line.price or seen.currency ~= currency then
      seen = { price = line.price, currency = currency, was = seen.currency == currency and seen.price or nil }
      redis.call('HSET', prices, line.variant, cjson.encode(seen))
      redis.call('EXPIRE', prices, CART_KEPT_SECONDS)
    end
    line.was = seen.was
  end
end

local function read_cart(shopper)
  local token, lines = redis.call('GET', key.cart_token(shopper)) or 'empty', cart_lines(shopper)
  note_prices(shopper, lines)
  return { token = token, lines = list(lines) }
end
