#!lua
-- Tells every server to drop what it has cached of the catalog.
-- Outcome: ok
-- @include events

announce('catalog.changed')
return ok(nil)
