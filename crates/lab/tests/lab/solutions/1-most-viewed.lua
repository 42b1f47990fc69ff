local views, product = KEYS[1], ARGV[1]

-- Keep every count, and read only five. Trimming would throw away a newcomer's first view.
redis.call('ZINCRBY', views, 1, product)
return redis.call('ZRANGE', views, 0, 4, 'REV')
