-- How every script answers. Redis does not undo the writes of a script that stops half way, so a
-- script makes all its checks before the writes that depend on them.

local function ok(result)
  return { 'ok', cjson.encode(result) }
end

local function refuse(code, field, flaw)
  return { code, cjson.encode({ field = field, flaw = flaw }) }
end

-- cjson would write an empty list as `{}`, so it is left out instead.
local function list(items)
  return items[1] and items or nil
end
