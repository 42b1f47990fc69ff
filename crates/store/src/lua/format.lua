-- A script runs only on data in its own format. So a server that was left running through an
-- upgrade stops here, before it writes. Every till script that writes begins with this.

local format, clock_offset = unpack(redis.call('HMGET', key.settings(), 'format', 'clock_offset'))
if format ~= FORMAT then
  return { 'wrong_format', format or '0' }
end
