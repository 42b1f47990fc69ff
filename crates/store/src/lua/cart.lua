-- A cart holds only quantities. Prices are read from the till each time.
-- @include stock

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

local function read_cart(shopper)
  local token = redis.call('GET', key.cart_token(shopper)) or 'empty'
  return { token = token, lines = list(cart_lines(shopper)) }
end

-- Gives the cart a new token, so that a checkout of what it held before is refused.
local function revise_cart(shopper, token)
  local kept_seconds = 90 * 24 * 3600
  if redis.call('EXPIRE', key.cart(shopper), kept_seconds) == 1 then
    redis.call('SET', key.cart_token(shopper), token, 'EX', kept_seconds)
  else
    redis.call('DEL', key.cart_token(shopper))
  end
end
