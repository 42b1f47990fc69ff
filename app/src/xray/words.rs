crate::words::phrases! {
    xray_hint: "What your last actions sent to Redis, newest first. Secrets and other people’s data show as •••.", "你最近的操作发给 Redis 的命令，最新的在前。密钥和他人的数据显示为 •••。";
    commands(count): "Commands: {count}", "{count} 条命令";
    no_commands: "The server answered this without Redis.", "服务器没有访问 Redis 就作出了响应。";
    from_a_cache: "cache", "缓存";
    served_from_cache: "Served from the server’s memory, so Redis was not asked.", "来自服务器内存里的缓存，没有访问 Redis。";
    no_script: "NOSCRIPT, which is no fault. EVALSHA sends only a script’s hash, and this Redis had not seen the script yet. So EVAL follows with the whole of it, and Redis keeps it for next time.", "NOSCRIPT，这不是故障。EVALSHA 只发送脚本的哈希，而 Redis 还没见过这个脚本。于是接着用 EVAL 发送全文，Redis 会记住它，供下次使用。";
    your_keys: "Your keys", "你的键";
    no_keys: "Redis has nothing of yours yet. Open a product, or put one in your cart.", "Redis 中还没有你的数据。打开一件商品，或把它加入购物车。";
    never_expires: "no expiry", "永不过期";
    time_to_live(seconds): "TTL {seconds} s", "TTL {seconds} 秒";
}
