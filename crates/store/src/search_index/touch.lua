#!lua
-- Has every server read a product again for its list.
-- Arguments: handle
-- Outcome: ok
-- @include search_index

reindex(ARGV[1])
return ok(nil)
