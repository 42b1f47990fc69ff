#!lua flags=allow-oom
-- Notes that uploaded pictures are to move to the ledger. They are on every shard, and the ledger
-- may be away, so `pictures.rs` and the server that has the ledger do the moving. Accounts that
-- were deleted before are to be scrubbed from the files.
-- Outcome: ok(nil)

redis.call('HSET', key.settings(), 'pictures_to_move', 1, 'erased_at', redis.call('TIME')[1] .. '000')
return ok(nil)
