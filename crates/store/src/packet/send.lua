#!lua
-- Fills a red packet, from a shopper's wallet or from the shop.
-- Arguments: packet id, sender or '', terms as JSON, rate limits as JSON, then the shares
-- Outcomes: ok, also when repeated; rate_limited; invalid; insufficient_credit
-- @include limit, packet

local id, packet = ARGV[1], cjson.decode(ARGV[3])
packet.id, packet.sender = id, ARGV[2] ~= '' and ARGV[2] or nil

if redis.call('EXISTS', key.packet(id)) == 1 then
  return ok(nil)
end
local too_fast = packet.sender and over_limits(ARGV[4])
if too_fast then
  return too_fast
elseif packet.expires_at <= now then
  return refuse('invalid', 'expires_at', 'too_early')
elseif packet.sender and balance(source_of(packet)) < packet.total then
  return refuse('insufficient_credit', 'total')
end

move_credit(packet.total, source_of(packet), 'packet:' .. id, 'packet_sent')
redis.call('RPUSH', key.packet_shares(id), unpack(ARGV, 5))
redis.call('HSET', key.packet(id), 'terms', cjson.encode(packet))
redis.call('ZADD', key.credit_deadlines(), packet.expires_at, 'packet:' .. id)
push_capped(key.packets_from(packet.sender or SHOP), id, 100)
if packet.listed then
  redis.call('ZADD', key.listed_packets(), packet.expires_at, id)
end
return ok(nil)
