use model::lab::{Experiment, Method};

crate::words::phrases! {
    buyers: "Buyers", "买家人数";
    at_once: "At once", "并发数";
    run_it: "Run it", "运行";
    the_race: "The race", "抢购竞争";
    about_the_race: "Many buyers, a few units, and four ways to sell them. Which sell too many, and what do the others pay for being right?", "买家很多，库存很少，用四种方法出售。哪些会超卖？不超卖的又付出了什么代价？";
    race_found(sold, stock): "too many were sold by reading and then writing, where a Lua script sold {sold} of {stock}.", "件被“先读后写”超卖，而 Lua 脚本在 {stock} 件中售出 {sold} 件。";
    race_chart(stock): "Units sold. The dashed line is the stock of {stock}.", "售出件数。虚线是 {stock} 件库存。";
    sold_of(sold, stock): "Sold {sold} of {stock}", "售出 {sold} / {stock}";
    retries_and_time(retries, ms): "Retries: {retries}. Time: {ms} ms.", "重试 {retries} 次，耗时 {ms} 毫秒。";
    left_unanswered(count): " Unanswered: {count}.", "{count} 人未得到答复。";
    limiters_found(limit, sliding): "got through a fixed window of {limit} a second within one second, and {sliding} through a sliding one.", "次请求在一秒内通过了限额 {limit} 的固定窗口，滑动窗口只放行 {sliding} 次。";
    limiters_chart: "Tries let in, each tenth of a second. The burst begins at 0.8 s, and the dashed lines are the fixed window’s edges.", "每 0.1 秒的放行次数。突发请求从 0.8 秒开始，虚线是固定窗口的边界。";
    in_one_second(count): "{count} in one second", "一秒内 {count} 次";
    let_in_of_all(count): "Let in altogether: {count}.", "共放行 {count} 次。";
    packets_found(first, last): "as much went to the first as to the last when each took from what was left, where random cuts gave them {first} and {last}.", "是“从剩余金额中随机取”时第一人与最后一人的差距，而随机切分让两人各得 {first} 和 {last}。";
    packets_chart: "The mean share, from the first to grab to the tenth.", "从第一个到第十个抢红包的人的平均金额。";
    first_and_last(first, last): "First {first}, last {last}", "最先 {first}，最后 {last}";
    spread_of(first, last): "Give or take {first} and {last}.", "波动分别为 {first} 和 {last}。";
    queues_found(done): "job was lost from each list when its worker died, where the stream did all {done}.", "个任务随崩溃的进程从每种列表中丢失，而流完成了全部 {done} 个。";
    queues_chart: "The jobs by number, in the order in which they were done. A worker died during its fifth.", "按完成次序排列的任务编号。一个工作进程在做第五个任务时崩溃。";
    done_first: "Done first", "最先完成";
    done_last: "Done last", "最后完成";
    job_was_lost(number): "Job {number} was lost", "任务 {number} 丢失";
    no_job_was_lost: "None was lost", "没有丢失";
    jobs_done(count): "Jobs done: {count}.", "完成 {count} 个。";
    fairness_found(entrants, draw): "of a rush went to scripts, which were {entrants}% of the buyers and won {draw}% of a draw.", "的抢购商品落入脚本之手。脚本只占买家的 {entrants}%，在抽签中赢得 {draw}%。";
    fairness_chart: "The scripts’ share of the entrants (grey), and of the wins (red).", "脚本在报名者中的占比（灰色）和在中选者中的占比（红色）。";
    share_of_wins(percent): "{percent}% of wins", "占中选的 {percent}%";
    share_of_entrants(percent): "{percent}% of entrants", "占报名的 {percent}%";
    rate_limiters: "Rate limiters", "限流器";
    about_limiters: "The same burst meets three limiters, across the edge of a one-second window.", "同一波突发请求跨过一秒窗口的边界，分别遇到三种限流器。";
    red_packets: "Red packets", "红包";
    about_packets: "100.00 is split among 10, many times over. Does it matter when you grab?", "把 100.00 分给 10 个人，重复许多次。先抢后抢有区别吗？";
    queues: "Queues", "队列";
    about_queues: "Workers take jobs from a list or a stream, and one of them dies in mid-job.", "工作进程从列表或流中领取任务，其中一个中途崩溃。";
    fairness: "Fairness", "公平性";
    about_fairness: "Fast scripts and slow people want the same units, first in a rush and then in a draw. Then one script enters many times.", "飞快的脚本和较慢的真人争夺同一批商品，先比抢购，再比抽签，最后看一个脚本反复报名的情形。";
}

impl crate::words::Words {
    /// Its name, and what it asks.
    pub(crate) fn experiment(self, experiment: Experiment) -> (&'static str, &'static str) {
        match experiment {
            Experiment::Race => (self.the_race(), self.about_the_race()),
            Experiment::Limiters => (self.rate_limiters(), self.about_limiters()),
            Experiment::Packets => (self.red_packets(), self.about_packets()),
            Experiment::Queues => (self.queues(), self.about_queues()),
            Experiment::Fairness => (self.fairness(), self.about_fairness()),
        }
    }

    pub(crate) fn method(self, method: Method) -> &'static str {
        self.either(match method {
            Method::ReadThenWrite => ["Read, then write", "先读后写"],
            Method::Watch => ["WATCH, MULTI, EXEC", "WATCH、MULTI、EXEC"],
            Method::Lock => ["A lock", "加锁"],
            Method::Lua => ["A Lua script", "Lua 脚本"],
            Method::Cooldown => ["Cooldown", "冷却"],
            Method::FixedWindow => ["Fixed window", "固定窗口"],
            Method::SlidingWindow => ["Sliding window", "滑动窗口"],
            Method::NaiveSplit => ["A random part of what is left", "从剩余金额中随机取"],
            Method::DoubleMeanSplit => ["Up to double the mean", "二倍均值法"],
            Method::FairSplit => ["Random cuts, as in this shop", "随机切分（本店做法）"],
            Method::ListQueue => ["A list as a queue", "列表作队列"],
            Method::ListStack => ["A list as a stack", "列表作栈"],
            Method::Stream => ["A stream", "流"],
            Method::Rush => ["A rush", "抢购"],
            Method::Draw => ["A draw", "抽签"],
            Method::ManyCookies => {
                ["A draw, and one script with many cookies", "抽签，一个脚本用大量 Cookie 报名"]
            }
            Method::NetworkShare => {
                ["The same, with a share for each network", "同上，但限制每个网络的名额"]
            }
        })
    }
}
