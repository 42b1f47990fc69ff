crate::words::phrases! {
    xray_hint: "What your last actions sent to Redis, newest first. Secrets and other people’s data show as •••.", "你最近的操作发给 Redis 的命令，最新的在前。密钥和他人的数据显示为 •••。";
    commands(count): "Commands: {count}", "{count} 条命令";
    no_commands: "The server answered this without Redis.", "服务器没有访问 Redis 就作出了响应。";
    your_keys: "Your keys", "你的键";
    no_keys: "Redis has nothing of yours yet. Open a product, or put one in your cart.", "Redis 中还没有你的数据。打开一件商品，或把它加入购物车。";
    never_expires: "no expiry", "永不过期";
    time_to_live(seconds): "TTL {seconds} s", "TTL {seconds} 秒";
}
