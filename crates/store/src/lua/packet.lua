-- A red packet's terms, and its end. The terms are apart from the list of shares: Redis deletes a
-- list that is emptied, and one that is all taken would then look like one that had expired.
-- @include credit

local function load_packet(id)
  local terms, closed = unpack(redis.call('HMGET', key.packet(id), 'terms', 'closed'))
  local packet = terms and cjson.decode(terms)
  if packet then
    packet.is_closed, packet.account = closed ~= false, 'packet:' .. id
  end
  return packet
end

local function source_of(packet)
  return packet.sender and wallet(packet.sender) or SHOP
end

local function state_of(packet)
  if redis.call('HLEN', key.packet_grabs(packet.id)) == packet.count then
    return 'empty'
  end
  return (packet.is_closed or now >= packet.expires_at) and 'expired' or 'open'
end

-- Returns what is left to the sender. Its account is then empty, so doing it again returns nothing.
local function close_packet(packet)
  local left = balance(packet.account)
  move_credit(left, packet.account, source_of(packet), 'packet_refunded')
  if left > 0 and packet.sender then
    local notice = { kind = 'packet_refunded', at = now, amount = left, path = '/packets/' .. packet.id }
    push_capped(key.notices(packet.sender), notice, NOTICES_KEPT)
  end
  redis.call('DEL', key.packet_shares(packet.id))
  redis.call('HSET', key.packet(packet.id), 'closed', 1)
  redis.call('ZREM', key.credit_deadlines(), packet.account)
  redis.call('ZREM', key.listed_packets(), packet.id)
end
