use model::lab::{Experiment, Figure, Method, SeriesKind};

crate::words::phrases! {
    buyers: "Buyers", "买家人数";
    at_once: "At once", "并发数";
    run_it: "Run it", "运行";
    first_winners: "The first winners, by order of arrival", "最先抢到的人（按到达顺序编号）";
    the_race: "The race", "抢购竞争";
    about_the_race: "Many buyers, a few units, and four ways to sell them. Which sell too many, and what do the others pay for being right?", "买家很多，库存很少，用四种方法出售。哪些会超卖？不超卖的又付出了什么代价？";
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

    pub(crate) fn figure(self, figure: Figure) -> &'static str {
        self.either(match figure {
            Figure::Sold => ["Sold", "售出"],
            Figure::Oversold => ["Oversold", "超卖"],
            Figure::Retries => ["Retries", "重试次数"],
            Figure::Unserved => ["Unanswered when time ran out", "超时未得到答复"],
            Figure::ElapsedMs => ["Milliseconds", "耗时（毫秒）"],
            Figure::AllowedPerWindow => ["Meant to let in each second", "每秒应放行"],
            Figure::MostInOneWindow => ["Most let in within a second", "一秒内最多放行"],
            Figure::Admitted => ["Let in", "共放行"],
            Figure::FirstShare => ["The first’s mean share, in cents", "第一人的平均金额（分）"],
            Figure::LastShare => ["The last’s mean share, in cents", "最后一人的平均金额（分）"],
            Figure::Done => ["Jobs done", "完成的任务"],
            Figure::Lost => ["Jobs lost", "丢失的任务"],
            Figure::Scripts => ["Scripts", "脚本"],
            Figure::People => ["People", "真人"],
            Figure::WonByScripts => ["Won by scripts", "脚本抢到"],
            Figure::WonByPeople => ["Won by people", "真人抢到"],
        })
    }

    pub(crate) fn series(self, series: SeriesKind) -> &'static str {
        self.either(match series {
            SeriesKind::WinsByArrival => [
                "Units won, from the earliest tenth to the latest",
                "各批买家抢到的件数（从最早到最晚）",
            ],
            SeriesKind::TriesBySlot => ["Tries, over time", "请求数随时间的变化"],
            SeriesKind::AdmittedBySlot => ["Let in, over time", "放行数随时间的变化"],
            SeriesKind::MeanByPosition => {
                ["Mean share, from first to last", "平均金额（从先到后）"]
            }
            SeriesKind::SpreadByPosition => {
                ["Its spread, from first to last", "金额的波动（从先到后）"]
            }
            SeriesKind::FinishByJob => {
                ["When each job was done. A gap is a lost one", "各任务的完成次序，空缺表示丢失"]
            }
        })
    }
}
