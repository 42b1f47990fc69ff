#!lua
-- Has every server read a product again for its list.
-- Arguments: handle
-- Outcome: ok
-- @include shelf

touch_shelf(ARGV[1])
return ok(nil)
