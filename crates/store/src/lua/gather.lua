-- Writes to keys that the script does not go on to read. A batch gathers what it has for each key
-- as one command in `gathered`, and sends those at its end.

local gathered

local function append(command, to, first, second)
  local call = gathered and gathered[to] or { command, to }
  call[#call + 1], call[#call + 2] = first, second
  if gathered then
    gathered[to] = call
  else
    redis.call(unpack(call))
  end
end

-- A batch asks Redis for its first number, and counts on from there.
local function increment(counter)
  local last = gathered and gathered[counter]
  local number = last and last[3] + 1 or redis.call('INCR', counter)
  if last then
    last[3] = number
  elseif gathered then
    gathered[counter] = { 'SET', counter, number }
  end
  return number
end
