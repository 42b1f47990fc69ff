#!lua flags=no-writes
-- Reads a red packet, with its latest grabs and its largest.
-- Arguments: packet, how many grabs
-- Outcomes: ok(packet); not_found
-- @include packet

local packet, shown = load_packet(ARGV[1]), tonumber(ARGV[2])
if not packet then
  return refuse('not_found', 'packet')
end
packet.state, packet.taken = state_of(packet), redis.call('HLEN', key.packet_grabs(packet.id))

local fields, latest, best = shown > 0 and redis.call('HGETALL', key.packet_grabs(packet.id)) or {}, {}
for i = 1, #fields, 2 do
  local grab = cjson.decode(fields[i + 1])
  grab.shopper = fields[i]
  if grab.position > packet.taken - shown then
    latest[packet.taken - grab.position + 1] = grab
  end
  if not best or grab.amount > best.amount or (grab.amount == best.amount and grab.position < best.position) then
    best = grab
  end
end
packet.grabs, packet.luckiest = list(latest), packet.state ~= 'open' and best or nil
return ok(packet)
