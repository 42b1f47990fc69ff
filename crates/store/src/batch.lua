-- Ends a batched script. Runs it for each set of arguments in turn, and joins their replies.

local replies = {}
gathered = {}
for first = 1, #ARGV, ARGUMENTS do
  local worked, reply = pcall(one, { unpack(ARGV, first, first + ARGUMENTS - 1) })
  replies[#replies + 1] = worked and reply[1] or 'failed'
  replies[#replies + 1] = worked and reply[2] or tostring(type(reply) == 'table' and reply.err or reply)
end
for _, call in pairs(gathered) do
  redis.call(unpack(call))
end
end_batch()
return replies
