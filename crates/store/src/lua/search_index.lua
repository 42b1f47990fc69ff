-- Notes that something has changed which the product list filters or sorts by: a product's words,
-- price or units sold, or whether it is in stock. Servers read on from the last number they saw.

local function reindex(handle)
  redis.call('ZADD', key.index_changes(), redis.call('INCR', key.index_revision()), handle)
end
