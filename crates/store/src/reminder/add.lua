#!lua
-- Signs a shopper up for a reminder.
-- Arguments: shopper, reminder, the most that one shopper may have, rate limits as JSON
-- Outcomes: ok, also when repeated; rate_limited; forbidden, without a verified address; not_found;
--   closed, for a sale that has opened; invalid
-- @include limit, sale, email

local shopper, reminder, max_reminders = ARGV[1], ARGV[2], tonumber(ARGV[3])
local kind, id = reminder:match('(%a+)%.(.*)')
local sale, variant = kind == 'sale' and load_sale(id), kind == 'variant' and load_variant(id)
local too_fast = over_limits(ARGV[4])
if too_fast then
  return too_fast
elseif not has_email(shopper) then
  return refuse('forbidden', 'email')
elseif kind and not (sale or (variant and not variant.is_hidden)) then
  return refuse('not_found', kind)
elseif sale and now >= sale.opens_at then
  return refuse('closed', 'reminder')
elseif redis.call('SCARD', key.reminders(shopper)) >= max_reminders then
  return refuse('invalid', 'reminders', { too_many = max_reminders })
end

add_reminder(shopper, reminder, now)
if sale or (variant and variant.available > 0) then
  enqueue('remind:' .. reminder, now)
end
return ok(nil)
