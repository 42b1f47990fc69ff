crate::words::phrases! {
    scan_to_join: "Scan to join", "扫码加入";
    another_address: "Use another address", "换一个地址";
    have_joined: "here", "人已加入";
    and_simulated(count): "and {count} simulated", "另有 {count} 位模拟顾客";
    stage_is_waiting: "Look around the shop, and open the X-ray. Your phone will follow when the sale begins.", "先逛逛商店，打开“透视”看看。抢购开始时，手机会自动跳转。";
    in_the_sale: "units", "总数";
    orders_a_second: "orders a second", "单/秒";
    redis_is_away: "Redis does not answer.", "Redis 没有响应。";
    units_or_shares: "Units, or shares", "件数或红包个数";
    start_a_rush: "Start a rush", "开始抢购";
    start_a_draw: "Start a draw", "开始抽签";
    throw_a_packet: "Throw a packet", "撒红包";
    add_a_crowd: "Add a crowd", "加入模拟人群";
    stop_the_crowd: "Stop the crowd", "停止模拟人群";
    lapse_all_holds: "Lapse all holds", "让保留全部过期";
    jump_to_midnight: "Jump to midnight", "跳到零点";
    kill_redis: "Kill Redis", "杀掉 Redis";
    reset: "Reset", "重置";
    reset_warning: "Every order, cart and account is erased.", "所有订单、购物车和账号都会被清除。";
    yes_reset: "Yes, reset", "确定重置";
    redis_is_back(ms): "Redis was killed, and answered again after {ms} ms.", "Redis 已被杀掉，{ms} 毫秒后恢复响应。";
    was_reset(ms): "The shop was reset in {ms} ms.", "商店已重置，用时 {ms} 毫秒。";
    a_new_day: "It is midnight, and today’s boards start again.", "已到零点，今日榜单重新开始。";
    holds_have_lapsed: "The clock has passed every hold’s deadline.", "时钟已越过所有保留的截止时间。";
}
