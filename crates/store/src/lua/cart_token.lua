-- A cart's token names one revision of it.

local CART_KEPT_SECONDS = 90 * 24 * 3600

local function delete_cart(shopper)
  redis.call('DEL', key.cart(shopper), key.cart_token(shopper), key.cart_prices(shopper))
end

-- Gives the cart a new token, so that a checkout of what it held before is refused.
local function revise_cart(shopper, token)
  if redis.call('EXPIRE', key.cart(shopper), CART_KEPT_SECONDS) == 1 then
    redis.call('SET', key.cart_token(shopper), token, 'EX', CART_KEPT_SECONDS)
    redis.call('EXPIRE', key.cart_prices(shopper), CART_KEPT_SECONDS)
  else
    delete_cart(shopper)
  end
end
