//! The lessons, in order. Each shows its source from the file itself, so the two cannot drift apart.

use super::text::{Text, sources};

pub static LESSONS: [Text; 22] = [
    Text {
        slug: "last-seen",
        title: ["Last seen", "最后来访"],
        uses: "ZADD ZCOUNT ZSCORE",
        problem: [
            "The home page says how many people are here, and when you last came. One sorted set holds the shoppers, each scored by when they were last seen. `ZCOUNT` over the last 90 seconds is the number here now.",
            "首页要显示有多少人正在逛，以及你上次来访的时间。一个有序集合存放顾客，分数是各自最后出现的时间。用 `ZCOUNT` 统计最近 90 秒，就是当前人数。",
        ],
        try_it: [
            "Open the home page, then the X-ray. Find `ZCOUNT`, and compare its reply with the number of people here now.",
            "打开首页，再打开“透视”。找到 `ZCOUNT`，把它的返回值和正在逛的人数比一比。",
        ],
        try_at: "/",
        signs: &["visit/seen.lua", "ZCOUNT last-seen"],
        mistake: [
            "Adding every visitor and removing none, so the set grows for ever. This script keeps the latest 200,000, and drops the rest each time it writes.",
            "只加不删，集合就会无限增长。这个脚本每次写入时只保留最近的 20 万人，其余的随即删除。",
        ],
        sources: sources!["crates/store/src/visit/seen.lua"],
    },
    Text {
        slug: "recently-viewed",
        title: ["Recently viewed", "最近浏览"],
        uses: "ZADD ZREMRANGEBYRANK ZRANGE",
        problem: [
            "You want your last five products, newest first, with no repeats. In a sorted set scored by time, a second view only moves the product to the front. `ZREMRANGEBYRANK` drops all but five.",
            "要显示你最近看过的五件商品，最新的在前，而且不重复。在以时间为分数的有序集合里，再看一次只会把商品移到最前面。`ZREMRANGEBYRANK` 负责只留下五件。",
        ],
        try_it: [
            "Open six products, then one of them again. In the X-ray, under “Your keys”, the key that ends in `recent` has five members and no repeats.",
            "依次打开六件商品，再重新打开其中一件。在“透视”的“你的键”里，以 `recent` 结尾的键只有五个成员，没有重复。",
        ],
        try_at: "/products",
        signs: &["visit/view.lua", "ZRANGE recent"],
        mistake: [
            "Using the bare time as the score. Two views in one millisecond then tie, and Redis sorts them by name. This script always scores a view above the newest one.",
            "直接拿时间当分数。同一毫秒内的两次浏览分数相同，Redis 就会按名称排序。这个脚本保证新分数总比已有的最高分更大。",
        ],
        sources: sources!["crates/store/src/visit/view.lua"],
    },
    Text {
        slug: "most-viewed",
        title: ["Most viewed", "人气榜"],
        uses: "ZINCRBY ZRANGE",
        problem: [
            "The home page shows the five most viewed products, live. `ZINCRBY` adds views to a product’s score, and the sorted set keeps itself in order. Reading the top needs no sorting.",
            "首页要实时显示浏览最多的五件商品。`ZINCRBY` 把浏览次数加到商品的分数上，有序集合自己保持顺序。读取前几名时无需再排序。",
        ],
        try_it: [
            "Agree with your neighbours on a product that is not under “Most viewed”, and all open it. Go back to “Boards” and watch it climb.",
            "和旁边的人约好一件不在“人气榜”上的商品，一起打开它。再回到“榜单”，看它往上爬。",
        ],
        try_at: "/boards",
        signs: &["visit/view.lua", "board/top.lua most-viewed"],
        mistake: [
            "Trimming the set to five after each view. A newcomer is thrown out with its first point, so it can never get in. Here every score is kept, and only the reading stops at five.",
            "每次浏览后都把集合裁到五个。新商品刚得一分就被删掉，永远上不了榜。这里保留所有分数，只在读取时取前五名。",
        ],
        sources: sources![
            "crates/store/src/board/count_views.lua",
            "crates/store/src/board/top.lua"
        ],
    },
    Text {
        slug: "cart",
        title: ["The cart", "购物车"],
        uses: "HINCRBY HDEL HGETALL",
        problem: [
            "A cart changes often, sometimes from two tabs at once. It is one hash, from each item to its quantity. A change adds a positive or negative number, and a line that reaches zero is removed.",
            "购物车经常变动，有时两个标签页还会同时修改。它就是一个哈希，记录每种商品的数量。每次修改加上一个正数或负数，减到零就删除这一行。",
        ],
        try_it: [
            "Open this product in two tabs, and tap “Add to cart” in each. In the X-ray, under “Your keys”, the cart’s hash has counted both.",
            "在两个标签页里打开这件商品，各点一次“加入购物车”。在“透视”的“你的键”里，购物车的哈希把两次都算上了。",
        ],
        try_at: "/p/clay-teapot",
        signs: &["cart/change.lua"],
        mistake: [
            "Reading the cart, changing it in the app and writing it back. Two tabs both read 1 and both write 2. Here the read and the `HINCRBY` are in one script, so nothing comes between them.",
            "先读出购物车，在应用里改好再写回去。两个标签页都读到 1，又都写入 2。这里读取和 `HINCRBY` 在同一个脚本里，谁也插不进来。",
        ],
        sources: sources!["crates/store/src/cart/change.lua": ["Adds a signed quantity", "local before", "'HINCRBY'"]],
    },
    Text {
        slug: "best-sellers",
        title: ["Daily best sellers", "每日热销榜"],
        uses: "ZINCRBY ZUNIONSTORE EXPIRE",
        problem: [
            "The shop ranks its sales for today, for seven days and for all time. Each day has a sorted set of its own, and one more covers all time. `ZUNIONSTORE` adds up seven days to make the week.",
            "商店要按今天、近 7 天和全部时间给销量排名。每天各有一个有序集合，总榜另有一个。`ZUNIONSTORE` 把七天加在一起，就是一周的榜单。",
        ],
        try_it: [
            "Place an order, look at “Best sellers” under “Boards”, then cancel it and look again. If the presenter taps “Jump to midnight”, compare “Today” with “7 days”.",
            "下一笔订单，到“榜单”看看“热销榜”，取消订单后再看一次。如果讲师点了“跳到零点”，比较“今天”和“近 7 天”。",
        ],
        try_at: "/p/clay-teapot",
        signs: &["cart/checkout.lua", "order/cancel.lua", "board/top.lua best-sellers"],
        mistake: [
            "Building a board once and never updating it, or leaving cancelled orders on it. Here the script that places or cancels an order changes the boards too. The day turns in the shop’s time zone, not the server’s.",
            "榜单建好后就不再更新，或者取消的订单仍留在榜上。这里下单和取消订单的脚本会同时修改榜单。日期按店铺的时区切换，而不是服务器的时区。",
        ],
        sources: sources!["crates/store/src/lua/board.lua", "crates/store/src/board/top.lua"],
    },
    Text {
        slug: "rank",
        title: ["Rank", "名次"],
        uses: "ZSCORE ZCOUNT",
        problem: [
            "A product’s page says “No. 3 today, 41 sold”, without reading the whole board. `ZSCORE` gives its score, and `ZCOUNT` says how many score higher. One more than that is its rank.",
            "商品页要显示“今日销量第 3 名，已售 41 件”，又不能读取整个榜单。`ZSCORE` 取出它的分数，`ZCOUNT` 数出分数更高的有几个。再加一就是名次。",
        ],
        try_it: [
            "Tap “Check in”, and compare your place under “Longest streaks” with a neighbour’s. Equal streaks share a rank.",
            "点“签到”，再和旁边的人比比各自在“连续签到榜”上的名次。连续天数相同，名次就相同。",
        ],
        try_at: "/checkin",
        signs: &["checkin/check_in.lua", "board/rank.lua"],
        mistake: [
            "Using `ZREVRANK`, which gives equal scores different ranks according to their names. This script counts only the scores that are strictly higher, so a tie shares one rank.",
            "直接用 `ZREVRANK`，它会按名称给同分的成员排出不同的名次。这个脚本只统计严格更高的分数，所以同分并列。",
        ],
        sources: sources!["crates/store/src/board/rank.lua"],
    },
    Text {
        slug: "flash-sale",
        title: ["Flash sale", "限时抢购"],
        uses: "EVALSHA WATCH MULTI EXEC",
        problem: [
            "A thousand buyers want 20 units, and exactly 20 must win. If each reads the stock and then writes it, many get the same unit. `WATCH` makes those who collide start again. The shop uses a Lua script, which looks and takes with nothing in between.",
            "一千人抢 20 件商品，必须恰好 20 人抢到。如果各自先读库存再写回，同一件就会卖给好几个人。`WATCH` 让发生冲突的人从头再来。本店用 Lua 脚本，查看和扣减一气呵成。",
        ],
        try_it: [
            "In “The race”, tap “Run it”, and compare what the four methods sold and how often they retried. The X-ray has the first command of each kind. When the presenter starts a rush, tap “Claim now” and find `claim.lua` there too.",
            "在“抢购竞争”里点“运行”，比较四种方法的售出件数和重试次数。“透视”里有每种命令的第一条。等讲师开始抢购，点“立即抢购”，再去找 `claim.lua`。",
        ],
        try_at: "/lab?experiment=race",
        signs: &["WATCH stock", "EXEC", "EVALSHA {lab}:stock"],
        mistake: [
            "Recording the winner outside the transaction, or taking stock before refusing a repeat. `claim.lua` looks for your existing order first. Then it takes the units and records the winner in the same step.",
            "在事务之外记录中选者，或者先扣了库存才拒绝重复请求。`claim.lua` 先检查你是否已有订单，然后在同一步里扣减库存并记录中选者。",
        ],
        sources: sources!["crates/store/src/sale/claim.lua": ["Holds units of a flash sale", "A repeat gets", "free_lot(", "hold = hold_units"], "crates/lab/src/race/methods.rs": ["fn read_then_write", "fn watch", "fn lua"]],
    },
    Text {
        slug: "cooldown",
        title: ["Cooldown", "冷却"],
        uses: "SET PTTL",
        problem: [
            "Some things are costly, so you may download your data once in 10 seconds, and run an experiment once in 5. `SET` with `NX PX` leaves a key that expires by itself. While it exists the answer is no, and `PTTL` says for how long.",
            "有些操作开销很大，所以下载数据每 10 秒限一次，运行实验每 5 秒限一次。带 `NX PX` 的 `SET` 留下一个会自动过期的键。键还在就拒绝，`PTTL` 告诉你还要等多久。",
        ],
        try_it: [
            "Open the X-ray, tap “Run it”, and tap it again as soon as it finishes: you are told to wait. Under “Your keys”, `limit:EXPERIMENTS` comes and goes.",
            "打开“透视”，点“运行”，一结束就再点一次，页面会让你稍等。“你的键”里的 `limit:EXPERIMENTS` 会出现，随后消失。",
        ],
        try_at: "/lab?experiment=packets",
        signs: &["limit/admit.lua EXPERIMENTS → rate_limited"],
        mistake: [
            "Using one key for everybody, so one shopper’s turn blocks the whole shop. Here each key has the limit’s name in it, and whom it limits.",
            "所有人共用一个键，一个人操作，全店都得等。这里每个键名都包含限流规则的名称和被限制的对象。",
        ],
        sources: sources!["crates/store/src/lua/limit.lua": ["KINDS.cooldown.wait_ms", "function over_limits"]],
    },
    Text {
        slug: "fixed-window",
        title: ["Fixed window", "固定窗口"],
        uses: "INCR PEXPIRE PTTL",
        problem: [
            "You may change your nickname five times in 10 seconds. `INCR` counts the tries, and the first one sets the counter’s expiry. When the key expires, the count starts again.",
            "昵称在 10 秒内最多改五次。`INCR` 负责计数，第一次请求给计数器设置过期时间。键一过期，就重新计数。",
        ],
        try_it: [
            "Under “Nickname”, tap “Save” six times quickly. Keep tapping: the wait does not grow. In the X-ray, “Your keys” shows `limit:RENAMES` stopped at 5.",
            "在“昵称”下快速点六次“保存”。继续点，等待时间也不会变长。在“透视”的“你的键”里，`limit:RENAMES` 停在 5。",
        ],
        try_at: "/orders",
        signs: &["shopper/rename.lua → ok", "shopper/rename.lua → rate_limited"],
        mistake: [
            "Renewing the expiry on every try, so whoever keeps trying stays blocked. Here `PEXPIRE` runs only when `INCR` returns 1, and in the same script.",
            "每次请求都重设过期时间，不断重试的人就一直被挡在外面。这里只在 `INCR` 返回 1 时才执行 `PEXPIRE`，而且两者在同一个脚本里。",
        ],
        sources: sources!["crates/store/src/lua/limit.lua": ["KINDS.fixed.wait_ms"], "crates/store/src/shopper/rename.lua"],
    },
    Text {
        slug: "sliding-window",
        title: ["Sliding window", "滑动窗口"],
        uses: "ZADD ZRANGE ZREMRANGEBYSCORE",
        problem: [
            "Where two fixed windows meet, nearly twice the limit can get through. A sliding window keeps the time of each try that it lets in, in a sorted set. So the limit holds over any interval. Likes and cart changes are limited this way.",
            "在两个固定窗口的交界处，放行量可能接近限额的两倍。滑动窗口把每次放行的时间记在有序集合里，所以任意一段时间内都不会超限。“喜欢”和修改购物车都这样限流。",
        ],
        try_it: [
            "In “Rate limiters”, tap “Run it”. Look at what the fixed window and the sliding one let in on each side of the edge. Both are meant to allow 10 a second.",
            "在“限流器”里点“运行”。看看固定窗口和滑动窗口在边界两侧各放行了多少，两者的限额都是每秒 10 次。",
        ],
        try_at: "/lab?experiment=limiters",
        signs: &["EVALSHA {lab}:sliding"],
        mistake: [
            "Storing refused tries too. The set then grows with the flood, and whoever retries never gets in. `over_limits` asks first, and counts only a try that is let in.",
            "把被拒绝的请求也存进去。请求越多集合越大，不断重试的人永远进不来。`over_limits` 先判断，只有放行的请求才计数。",
        ],
        sources: sources!["crates/store/src/lua/limit.lua": ["KINDS.sliding.wait_ms", "function over_limits"]],
    },
    Text {
        slug: "red-packet",
        title: ["Red packet", "红包"],
        uses: "RPUSH LPOP HSET",
        problem: [
            "Credit is split at random among the first few to grab it, and must add up to the cent. The shares are cut when the packet is sent, and put in a list. Each grab is one `LPOP`, so no share goes out twice.",
            "一笔余额随机分给最先来抢的几个人，总数必须分毫不差。发红包时就切好每一份，放进列表。每抢一次就是一次 `LPOP`，同一份不会发出两次。",
        ],
        try_it: [
            "In “Red packets”, tap “Run it”, and compare the first share with the last for each method. When the presenter throws a packet, tap “Grab a share” and find `grab.lua` in the X-ray.",
            "在实验室的“红包”里点“运行”，比较每种分法下第一人和最后一人的金额。等讲师撒红包，点“抢红包”，再到“透视”里找 `grab.lua`。",
        ],
        try_at: "/lab?experiment=packets",
        signs: &["RPUSH packet", "LPOP packet"],
        mistake: [
            "Cutting each share from what is left, so that your place in line decides your luck; here all are cut at once. A hash of who has grabbed stops a second grab. It also tells an emptied packet from an expired one, since Redis deletes an empty list.",
            "每次从剩余金额里切一份，先来后到就决定了手气；这里是一次切好所有份额。一个哈希记录谁抢过，防止重复领取。Redis 会删除空列表，所以“抢完”和“过期”也靠这个哈希来区分。",
        ],
        sources: sources!["crates/store/src/packet/grab.lua", "crates/store/src/lua/packet.lua"],
    },
    Text {
        slug: "cache",
        title: ["Cache", "缓存"],
        uses: "GET HMGET XADD",
        problem: [
            "In a rush, everyone asks for the same product. Redis already holds it, so this cache is in each server’s memory, in front of Redis. A description is kept for up to a minute. Prices and stock are read afresh, except that a crowd shares one reading for half a second.",
            "抢购时，所有人都在请求同一件商品。商品本来就存在 Redis 里，所以这层缓存放在每台服务器的内存中，挡在 Redis 前面。商品描述最多缓存一分钟。价格和库存每次重新读取，只有人多时才在半秒内共用一次读取结果。",
        ],
        try_it: [
            "Open a product, reload it, and compare the two in the X-ray. The second time, the `GET` of its description is gone and the X-ray says `CACHE`, but `variants.lua` still reads the stock. In a workshop each of you has a cache of your own.",
            "打开一件商品，刷新一次，在“透视”里比较这两次请求。第二次没有了读取描述的 `GET`，取而代之的是 `CACHE`，但 `variants.lua` 仍然会读取库存。在工作坊里，每个人的缓存是分开的。",
        ],
        try_at: "/products",
        signs: &["GET {catalog}:product", "CACHE description", "catalog/variants.lua"],
        mistake: [
            "Serving the old copy after an edit, or letting everyone rebuild an expired one at once. Here an edit is announced on a stream, and each server moves to a new `edition` of its cache keys. Of those who miss together, one reads Redis and the others wait for it.",
            "修改之后仍返回旧内容，或者缓存一过期，所有请求同时去重建。这里每次修改都通过流广播，各服务器随即换用新 `edition` 的缓存键。同时未命中的请求里，只有一个去读 Redis，其余的等它的结果。",
        ],
        sources: sources!["crates/shop/src/catalog.rs": ["struct Catalog", "pub fn forget", "pub async fn product("], "crates/shop/src/hot_cache.rs": ["A cache for what", "pub async fn get"]],
    },
    Text {
        slug: "shared-session",
        title: ["Shared session", "共享会话"],
        uses: "ZADD ZSCORE ZREM DEL",
        problem: [
            "Your next request may reach another server, which must know you too. A guest is only a signed cookie, but an account’s sessions are in a sorted set, scored by when they end. Any server can check one with `ZSCORE`, or end them all with `DEL`.",
            "你的下一个请求可能落到另一台服务器上，它也得认识你。访客只靠一个带签名的 Cookie，账号的会话则存在有序集合里，分数是到期时间。任何服务器都能用 `ZSCORE` 验证会话，或用 `DEL` 全部注销。",
        ],
        try_it: [
            "Register, then sign in from a private tab too. Tap “Sign out on every device” in one, and reload the other.",
            "先注册，再用无痕标签页登录同一账号。在一边点“在所有设备上退出”，然后刷新另一边。",
        ],
        try_at: "/account",
        signs: &["account/open_session.lua", "DEL sessions"],
        mistake: [
            "Keeping the same session id after signing in, so whoever knew it before is now signed in too. `open_session` makes a new random id every time, and no earlier cookie opens the account.",
            "登录后沿用原来的会话 ID，之前知道它的人也就跟着登录了。`open_session` 每次都生成新的随机 ID，登录前的 Cookie 进不了账号。",
        ],
        sources: sources!["crates/store/src/account/session.rs": ["fn open_session", "fn has_session", "fn end_all_sessions"], "crates/store/src/account/open_session.lua"],
    },
    Text {
        slug: "lock",
        title: ["Lock", "分布式锁"],
        uses: "SET GET PEXPIRE",
        problem: [
            "Only one server at a time may import, or rebuild the boards. `SET` with `NX PX` gives the lock to the first who asks, and stores a random token. The holder keeps renewing it, so if the holder dies it is free within 10 seconds.",
            "同一时间只能有一台服务器导入数据或重建榜单。带 `NX PX` 的 `SET` 把锁交给最先申请的一方，并存入随机令牌。持有者不断续期，一旦崩溃，锁最多 10 秒就会释放。",
        ],
        try_it: [
            "In “The race”, tap “Run it”. “A lock” oversells nothing, but compare its retries and time with those of “A Lua script”. Find the `SET` that takes it in the X-ray.",
            "在“抢购竞争”里点“运行”。“加锁”不会超卖，但请把它的重试次数和耗时与“Lua 脚本”比一比。再到“透视”里找加锁的那条 `SET`。",
        ],
        try_at: "/lab?experiment=race",
        signs: &["SET lock NX PX", "EVALSHA {lab}:lock"],
        mistake: [
            "Releasing with a plain `DEL`, when the lock may have lapsed and be someone else’s. `renew.lua` compares the token first. The script that swaps in a rebuilt board checks it too, so a late holder cannot overwrite the board.",
            "直接用 `DEL` 释放，可锁也许早已过期，归了别人。`renew.lua` 会先核对令牌。换上新榜单的脚本同样会核对，所以丢了锁的一方覆盖不了榜单。",
        ],
        sources: sources!["crates/store/src/lock/mod.rs": ["pub async fn lock"], "crates/store/src/lock/renew.lua"],
    },
    Text {
        slug: "global-ids",
        title: ["Global ids", "全局 ID"],
        uses: "INCR INCRBY",
        problem: [
            "Many servers take orders, and no two orders may share a number. `INCR` on one key gives each the next. For shopper numbers, a server takes 100 at once with `INCRBY` and hands them out from memory.",
            "多台服务器同时接单，订单号却不能重复。对同一个键执行 `INCR`，每单都能拿到下一个号。顾客编号则由服务器用 `INCRBY` 一次领 100 个，再从内存里逐个发放。",
        ],
        try_it: [
            "Place an order, and compare its number with a neighbour’s. Then look at its “Secret link”, which you could not guess from the number. Open “Orders” to see your shopper number.",
            "下一笔订单，和旁边的人比比订单号。再看看它的“私密链接”，凭订单号是猜不出来的。打开“订单”，看看你的顾客编号。",
        ],
        try_at: "/p/clay-teapot",
        signs: &["cart/checkout.lua", "GETEX number"],
        mistake: [
            "Treating a counted id as a secret: whoever has order 41 can guess 42. Here the number is only for showing and sorting. An order is found by an `id` that cannot be guessed, and its secret link needs a `key` too.",
            "把递增的 ID 当成秘密：拿到 41 号订单的人自然猜得到 42 号。这里的订单号只用于显示和排序。查找订单要用猜不到的 `id`，私密链接还需要另一个 `key`。",
        ],
        sources: sources!["crates/store/src/lua/order.lua": ["function new_order"], "crates/store/src/lua/gather.lua": ["function increment"], "crates/store/src/shopper/mod.rs": ["fn next_shopper_number"]],
    },
    Text {
        slug: "write-behind",
        title: ["Counters, written behind", "延迟写入的计数器"],
        uses: "SET ZINCRBY",
        problem: [
            "Updating the boards for every view would slow down the orders. Each server adds up views in memory, and sends them to Redis about five times a second. Every 10 seconds, the totals are copied on to SQL.",
            "每次浏览都更新榜单，会拖慢下单。每台服务器先在内存里累计浏览次数，每秒大约五次成批写入 Redis。每隔 10 秒，再把总数写入 SQL。",
        ],
        try_it: [
            "Open a product and look in the X-ray: `view.lua` is there, but nothing adds to a board. Yet under “Boards”, its count in “Most viewed” has gone up. Your views of one product count once in 10 seconds.",
            "打开一件商品，再看“透视”：有 `view.lua`，却没有给榜单加分的命令。可是到“榜单”一看，“人气榜”上的次数还是增加了。同一件商品，你的浏览每 10 秒只计一次。",
        ],
        try_at: "/p/clay-teapot",
        signs: &["visit/view.lua", "board/top.lua most-viewed"],
        mistake: [
            "Sending a batch again after a lost reply, and counting it twice. Here each batch has a name, and `SET` with `NX` lets that name in once. SQL is given totals, not increases, so a repeat there changes nothing.",
            "没收到响应就重发一批，结果算了两遍。这里每一批都有名字，带 `NX` 的 `SET` 让同一个名字只生效一次。写入 SQL 的是总数而不是增量，重复写也不影响结果。",
        ],
        sources: sources!["crates/store/src/board/count_views.lua", "crates/shop/src/visit.rs": ["pub async fn view(", "fn flush_views"]],
    },
    Text {
        slug: "bitmaps",
        title: ["Bitmaps", "位图"],
        uses: "SETBIT GETBIT BITCOUNT BITOP",
        problem: [
            "Whether you checked in on a day is one bit, so a year takes 46 bytes. Each day also has a bitmap with a bit for each shopper who came. `BITOP` combines seven of those, and `BITCOUNT` says how many came on any day, or on all.",
            "某天是否签到只占一位，一年只需 46 字节。每天另有一张位图，每位来过的顾客占一位。`BITOP` 合并七天的位图，`BITCOUNT` 就能数出多少人来过、多少人天天都来。",
        ],
        try_it: [
            "Tap “Check in”, and find the key that ends in `checkins` under “Your keys” in the X-ray. After the presenter taps “Jump to midnight”, check in again and see the next bit turn to 1.",
            "点“签到”，在“透视”的“你的键”里找到以 `checkins` 结尾的键。等讲师点了“跳到零点”再签到一次，看下一位变成 1。",
        ],
        try_at: "/checkin",
        signs: &["checkin/check_in.lua"],
        mistake: [
            "Using a large, sparse id as the bit’s position. Redis allocates every byte before it, so one shopper can cost 512 MB. Here each shopper is given a small number, counted up from 1.",
            "拿又大又稀疏的 ID 当位偏移。Redis 会分配它前面的所有字节，一位顾客就可能占掉 512 MB。这里给每位顾客另发一个从 1 递增的小编号。",
        ],
        sources: sources![
            "crates/store/src/checkin/check_in.lua",
            "crates/store/src/active_shoppers/mark.lua"
        ],
    },
    Text {
        slug: "timeline",
        title: ["Timeline", "动态"],
        uses: "LPUSH LTRIM LRANGE",
        problem: [
            "Your timeline shows what the people you follow did lately. `LPUSH` puts each like or follow at the front of that account’s own list. The lists are gathered when you read, so a like costs the same however many followers there are.",
            "动态要显示你关注的人最近做了什么。每次喜欢或关注，都由 `LPUSH` 放到该账号自己列表的最前面。你查看时才汇总这些列表，所以粉丝再多，点一次喜欢的开销也不变。",
        ],
        try_it: [
            "Sign in. Under “Find a neighbour”, type a name or scan a neighbour’s code, and tap “Follow”. What they like is then on your “Timeline”. Like a product yourself, and find the list that ends in `deeds` under “Your keys”.",
            "先登录。在“找邻座”里输入名字，或扫对方的二维码，再点“关注”。对方喜欢的商品就会出现在你的“动态”里。自己也喜欢一件，再到“你的键”里找以 `deeds` 结尾的列表。",
        ],
        try_at: "/people",
        signs: &["social/follow.lua", "social/like.lua", "social/timeline.lua"],
        mistake: [
            "Pushing and never trimming, so the list grows for as long as the account lives. Here `LTRIM` follows every `LPUSH`, and keeps the latest 20.",
            "只推入不裁剪，账号用多久，列表就长多久。这里每次 `LPUSH` 之后紧跟 `LTRIM`，只保留最新的 20 条。",
        ],
        sources: sources![
            "crates/store/src/lua/activity.lua",
            "crates/store/src/social/timeline.lua"
        ],
    },
    Text {
        slug: "queue",
        title: ["Queue", "队列"],
        uses: "ZADD ZRANGE ZREM XADD XREADGROUP XACK",
        problem: [
            "Every order needs its mail, but no buyer should wait for a mail server. The script that places an order also adds a job to a sorted set, scored by when it is due. A worker takes it later, sends the mail, and only then removes it. The SQL ledger is fed in the same way, from a stream.",
            "每笔订单都要发邮件，但不该让买家等邮件服务器。下单脚本会同时向有序集合加入一个任务，分数是它的到期时间。工作进程稍后领取任务、发出邮件，然后才删除它。SQL 账本也是这样更新的，只是用的是流。",
        ],
        try_it: [
            "In “Queues”, tap “Run it”: a worker dies in mid-job. See which job each list lost, and when the stream did it. Then order anything and give an email, and open “Your mail” at the foot of the page: that was a job too.",
            "在“队列”里点“运行”，一个工作进程会中途崩溃。看看两种列表各丢了哪个任务，流又是何时完成它的。然后随便下一单并填写邮箱，打开页脚的“你的邮件”：那也是一个任务。",
        ],
        try_at: "/lab?experiment=queues",
        signs: &["cart/checkout.lua", "BLPOP", "XREADGROUP", "XACK"],
        mistake: [
            "Taking a job with `BLPOP`: if the worker then dies, the job is gone. `take.lua` leaves it in the set and moves its score a little ahead, so it falls due again unless it is finished. A stream does the same by keeping an event pending until `XACK`.",
            "用 `BLPOP` 领取任务：工作进程一崩溃，任务就没了。`take.lua` 把任务留在集合里，只把分数往后推一点，所以没完成的任务会再次到期。流的做法类似：事件直到 `XACK` 之前都处于待确认状态。",
        ],
        sources: sources!["crates/store/src/lua/job.lua": ["function enqueue("], "crates/store/src/job/take.lua", "crates/store/src/ledger/mod.rs": ["fn deliveries", "fn acknowledge"]],
    },
    Text {
        slug: "prize-draw",
        title: ["Prize draw", "幸运抽奖"],
        uses: "SADD SPOP SRANDMEMBER",
        problem: [
            "A draw has a fixed pool of prizes and a closing time, and no prize may be won twice. The pool is a set, and `SPOP` picks a member at random and removes it in one step. “Surprise me” uses `SRANDMEMBER`, which picks without removing.",
            "抽奖的奖品有限，时间也有限，同一份奖品不能被抽中两次。奖池是一个集合，`SPOP` 一步完成随机挑选和移除。“随便看看”用的则是 `SRANDMEMBER`，只挑选，不移除。",
        ],
        try_it: [
            "Check in to earn a ticket, then tap “Use a ticket”. See “Left” and “Odds now” change, and find `draw.lua` in the X-ray.",
            "先签到领一张抽奖券，再点“抽一次”。看看“剩余”和“当前概率”的变化，再到“透视”里找 `draw.lua`。",
        ],
        try_at: "/prizes",
        signs: &["prize/draw.lua"],
        mistake: [
            "Adding 80 equal prizes under one name, which a set keeps once; here each is numbered. Another is letting a double tap draw twice. Each draw has an operation id, and a repeat gets the first result back.",
            "把 80 份相同的奖品用同一个名字加入集合，结果只剩一份；这里给每份都编了号。另一个错误是连点两下就抽了两次。每次抽奖都带有操作 ID，重复请求只会得到第一次的结果。",
        ],
        sources: sources!["crates/store/src/prize/draw.lua": ["Spends a ticket", "'SPOP'", "local drawn"], "crates/store/src/prize/create.lua": ["Fills a prize pool", "'SADD'"]],
    },
    Text {
        slug: "likes-and-tags",
        title: ["Likes and tags", "喜欢与标签"],
        uses: "SADD SINTER SUNION SDIFF",
        problem: [
            "Liking a product twice must count once, so those who like it are a set. A tag is a set too, of products. Filtering by all of some tags is `SINTER`, by any is `SUNION`, and leaving some out is `SDIFF`.",
            "同一件商品喜欢两次只能算一次，所以喜欢它的人是一个集合。每个标签也是一个集合，里面是商品。“同时包含”是 `SINTER`，“包含任意一个”是 `SUNION`，排除则是 `SDIFF`。",
        ],
        try_it: [
            "Open “Filters”, and tap a tag under “With all of”. Then open “With none of”, and tap a tag there. Look for `SINTER` and `SDIFF` in the X-ray. Last, open a product and tap “Like”.",
            "打开“筛选”，在“同时包含”里点一个标签。再展开“不包含”，点其中一个标签。在“透视”里找 `SINTER` 和 `SDIFF`。最后打开一件商品，点“喜欢”。",
        ],
        try_at: "/products",
        signs: &["social/like.lua", "SINTER tag", "SDIFF tag"],
        mistake: [
            "Keeping a count apart from what it counts, until the two disagree. Here a filter’s count and its results come from the same sets. The number of likes is just the size of the set.",
            "把数量和内容分开维护，迟早会对不上。这里筛选的数量和结果出自同一批集合。喜欢的人数也就是集合的大小。",
        ],
        sources: sources!["crates/store/src/social/like.lua", "crates/store/src/search_index/tags.rs": ["Filtering by tags", "fn tagged"]],
    },
    Text {
        slug: "follows",
        title: ["Follows", "关注"],
        uses: "SADD SINTER SDIFF SRANDMEMBER",
        problem: [
            "Each account has two sets: whom it follows, and who follows it. Mutual follows and follows in common are each one `SINTER`. People you may know are those whom your follows follow and you do not, which is `SDIFF`.",
            "每个账号有两个集合：关注的人和粉丝。互相关注和共同关注各只需一次 `SINTER`。可能认识的人，就是你关注的人关注了、而你还没关注的人，用 `SDIFF` 求出。",
        ],
        try_it: [
            "Sign in, tap “Follow” beside someone under “Find a neighbour”, and see “People you may know” change. Open a profile, and find the two `SINTER` commands in the X-ray.",
            "登录后，在“找邻座”里点“关注”，看“可能认识的人”怎样变化。再打开某人的主页，在“透视”里找到两条 `SINTER` 命令。",
        ],
        try_at: "/people",
        signs: &["social/acquaintances.lua", "social/follow.lua", "SINTER following"],
        mistake: [
            "Suggesting yourself, or someone you already follow. Here `SDIFF` takes away those you follow, and `found[shopper] = nil` takes away you.",
            "把你自己或已经关注的人推荐给你。这里 `SDIFF` 去掉你已关注的人，`found[shopper] = nil` 再去掉你自己。",
        ],
        sources: sources![
            "crates/store/src/social/acquaintances.lua",
            "crates/store/src/social/follow.lua"
        ],
    },
];
