#!lua flags=no-cluster,allow-oom
-- Empties a demo shop, in one step, so that no request meets half of one. What servers rely on
-- to keep running stays. This is the one script whose loop has no bound.
-- Arguments: how this shop's keys start, another key to keep
-- Outcomes: ok; forbidden, for a shop that did not begin as a demo
-- @include events, search_index

local start, cursor = ARGV[1], '0'
local kept = {
  [key.settings()] = true, [key.sequence()] = true, [key.events()] = true, 
  [key.index_revision()] = true, [ARGV[2]] = true,
}

if redis.call('HEXISTS', key.settings(), 'demo') == 0 then
  return refuse('forbidden')
end
repeat
  local page = redis.call('SCAN', cursor, 'MATCH', start .. '*', 'COUNT', 1000)
  for _, name in ipairs(page[2]) do
    if not kept[name] then
      redis.call('UNLINK', name)
    end
  end
  cursor = page[1]
until cursor == '0'

redis.call('HSET', key.settings(), 'demo', 'filling')
redis.call('HDEL', key.settings(), 'pages', 'collections')
reindex('*')
announce('catalog.changed')
return ok(nil)
