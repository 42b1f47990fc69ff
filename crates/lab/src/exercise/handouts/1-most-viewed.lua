-- Most viewed
-- Count a view, and return the five most viewed products. However often a new product is viewed,
-- it never gets on the board. Fix that.
--   KEYS[1]  sorted set: products, by their number of views
--   ARGV[1]  the product that was viewed
--   Returns  the top five, most viewed first
--
-- 浏览排行
-- 记录一次浏览，并返回浏览最多的五件商品。可是新商品无论被浏览多少次都上不了榜。请修复。
--   KEYS[1]  有序集合：商品及其浏览次数
--   ARGV[1]  被浏览的商品
--   返回     前五名，浏览最多的在前

local views, product = KEYS[1], ARGV[1]

redis.call('ZINCRBY', views, 1, product)
redis.call('ZREMRANGEBYRANK', views, 0, -6)
return redis.call('ZRANGE', views, 0, -1, 'REV')
