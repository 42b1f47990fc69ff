#!lua
-- Gives a shopper the next share of a red packet. The shares were cut when it was sent.
-- Arguments: shopper, packet, rate limits as JSON, their network as JSON
-- Outcomes: ok(amount), the same when repeated; rate_limited; not_found; packet_empty;
--   packet_expired; sign_in_required; forbidden, past the network's share
-- @include limit, packet, share

local shopper, id = ARGV[1], ARGV[2]
local packet, grabs = load_packet(id), key.packet_grabs(id)

local too_fast = over_limits(ARGV[3])
if too_fast or not packet then
  return too_fast or refuse('not_found', 'packet')
end
local earlier = redis.call('HGET', grabs, shopper)
if earlier then
  return ok(cjson.decode(earlier).amount)
end
local state = state_of(packet)
local refusal = state ~= 'open' and refuse('packet_' .. state) or check_audience(shopper, packet.entry)
if refusal then
  return refusal
elseif not take_share_of_reward(packet.account, read_network(ARGV[4]), packet.count, shopper, packet.expires_at - now) then
  return refuse('forbidden', 'network')
end

local amount, position = tonumber(redis.call('LPOP', key.packet_shares(id))), redis.call('HLEN', grabs) + 1
redis.call('HSET', grabs, shopper, cjson.encode({ position = position, amount = amount }))
move_credit(amount, packet.account, wallet(shopper), 'packet_grabbed')
note_earning(shopper, packet.account, amount)
if position == packet.count then
  close_packet(packet)
end
return ok(amount)
