#!lua flags=allow-oom
-- Ends a prize pool now.
-- Arguments: pool
-- Outcomes: ok, also when repeated; not_found
-- @include pool

local pool = load_pool(ARGV[1])
if not pool then
  return refuse('not_found', 'pool')
end
close_pool(pool)
return ok(nil)
