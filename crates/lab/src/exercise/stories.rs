//! A short story for each exercise, which puts its usual mistake into words. None waits for time
//! to pass.

use super::bench::{Bench, Checked};

pub async fn most_viewed(bench: &Bench) -> Checked {
    let views = bench.sandbox.key("views");
    let view = async |product: &str| bench.run(&[&views], product).await;

    view("tea").await?.should_be("{'tea'}", "After one view of tea, the top five")?;
    bench.send(("ZADD", &views, (6, "tea", 5, "mug", 4, "pot", 3, "tray", 2, "spoon"))).await?;
    let what = "After the first view of a sixth product, the top five";
    view("kite").await?.should_be("{'tea', 'mug', 'pot', 'tray', 'spoon'}", what)?;
    for _ in 2..7 {
        view("kite").await?;
    }
    let what = "After seven views of kite, when tea has six, the top five";
    view("kite").await?.should_be("{'kite', 'tea', 'mug', 'pot', 'tray'}", what)?;
    let what = "The count for spoon, which was viewed twice and then left the top five,";
    bench.send(("ZSCORE", &views, "spoon")).await?.should_be("'2'", what)
}

pub async fn lock(bench: &Bench) -> Checked {
    let lock = bench.sandbox.key("lock");
    let release = async |token: &str| bench.run(&[&lock], token).await;
    let holder = async || bench.send(("GET", &lock)).await;

    bench.send(("SET", &lock, "bo")).await?;
    let answer = release("ada").await?;
    let what = "Ada's lock lapsed and Bo took it. After Ada's late release, the lock";
    holder().await?.should_be("'bo'", what)?;
    answer.should_be("0", "The answer to Ada, who no longer held the lock,")?;
    release("bo").await?.should_be("1", "The answer when Bo releases a lock that Bo holds")?;
    holder().await?.should_be("nil", "After Bo has released it, the lock")?;
    release("bo").await?.should_be("0", "The answer when nobody holds the lock")
}

pub async fn flash_sale(bench: &Bench) -> Checked {
    let [stock, buyers, winners] = ["stock", "buyers", "winners"].map(|key| bench.sandbox.key(key));
    let buy = async |buyer: &str| bench.run(&[&stock, &buyers, &winners], buyer).await;
    let left = async || bench.send(("GET", &stock)).await;

    bench.send(("SET", &stock, 2)).await?;
    buy("ada").await?.should_be("'won'", "With 2 units left, the answer to Ada")?;
    buy("ada").await?.should_be("'repeat'", "The answer to Ada's second click")?;
    left().await?.should_be("'1'", "There were 2 units, and Ada clicked twice. The stock")?;
    buy("bo").await?.should_be("'won'", "With 1 unit left, the answer to Bo")?;
    buy("cy").await?.should_be("'sold_out'", "With no units left, the answer to Cy")?;
    buy("cy").await?.should_be("'sold_out'", "Cy won nothing. The answer to Cy's second click")?;
    buy("bo")
        .await?
        .should_be("'repeat'", "Bo won the last unit. The answer to Bo's next click")?;
    left().await?.should_be("'0'", "Once the sale has sold out, the stock")?;
    bench.send(("LRANGE", &winners, 0, -1)).await?.should_be("{'ada', 'bo'}", "The winners")
}

pub async fn fixed_window(bench: &Bench) -> Checked {
    let counter = bench.sandbox.key("counter");
    let knock = async || bench.run(&[&counter], (3, 600_000)).await;
    let time_left = async || bench.send(("PTTL", &counter)).await;

    knock().await?.should_be("1", "With 3 allowed, the answer to try 1")?;
    time_left().await?.should_expire_in(600_000, "After the first try, the counter's PTTL")?;
    // As if half of the window had passed.
    bench.send(("PEXPIRE", &counter, 300_000)).await?;
    for (number, answer) in [(2, "1"), (3, "1"), (4, "0"), (5, "0")] {
        knock().await?.should_be(answer, &format!("With 3 allowed, the answer to try {number}"))?;
        let what = format!("The window had 300000 ms left. After try {number}, the counter's PTTL");
        time_left().await?.should_expire_in(300_000, &what)?;
    }
    bench.send(("DEL", &counter)).await?;
    knock().await?.should_be("1", "Once the window has ended, the answer to the next try")
}

pub async fn sliding_window(bench: &Bench) -> Checked {
    let tries = bench.sandbox.key("tries");
    let mut admitted = Vec::new();
    let story = [(0, 1), (20, 1), (30, 0), (50, 0), (61, 1), (70, 0), (81, 1), (82, 0), (200, 1)];
    for (second, answer) in story {
        let args = (2, 60_000, second * 1000, format!("try-{second}"));
        let what = format!(
            "With 2 allowed in any 60 seconds, and tries let in at seconds {admitted:?}, \
             the answer at second {second}"
        );
        bench.run(&[&tries], args).await?.should_be(&answer.to_string(), &what)?;
        if answer == 1 {
            admitted.push(second);
        }
    }
    let what = "The PTTL of the set of tries";
    bench.send(("PTTL", &tries)).await?.should_expire_in(60_000, what)
}
