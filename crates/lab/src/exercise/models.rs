//! What each exercise must do, as plain Rust. A script and its model are given the same random
//! steps, and must agree after each. So any honest fix passes, and no near miss does.

use std::collections::BTreeMap;

use rand::Rng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::bench::{Bench, Checked};

const STEPS: usize = 25;
const PEOPLE: [&str; 5] = ["ada", "bo", "cy", "di", "ed"];

fn one_of<T: Copy>(random: &mut StdRng, choices: &[T]) -> T {
    *choices.choose(random).expect("something to choose")
}

fn lua_list(names: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    let quoted: Vec<_> = names.into_iter().map(|name| format!("'{name}'")).collect();
    format!("{{{}}}", quoted.join(", "))
}

pub async fn most_viewed(bench: &Bench, mut random: StdRng) -> Checked {
    let (views, size) = (bench.sandbox.key("views"), one_of(&mut random, &[6, 12, 100, 3000]));
    let mut counts: BTreeMap<_, _> =
        (0..size).map(|number| (format!("old-{number}"), random.random_range(2..6))).collect();
    let scores: Vec<_> = counts.iter().map(|(product, count)| (count, product)).collect();
    bench.send(("ZADD", &views, scores)).await?;
    for _ in 0..STEPS {
        let product = one_of(&mut random, &["kite", "kite", "drum", "old-0"]);
        let count = counts.entry(product.into()).or_default();
        *count += 1;
        let what =
            format!("With {size} older products, after view {count} of {product}, the top five");
        // Redis settles a tie by name.
        let mut ranked: Vec<_> = counts.iter().map(|(product, count)| (count, product)).collect();
        ranked.sort();
        let top = lua_list(ranked.iter().rev().take(5).map(|(_, product)| product));
        bench.run(&[&views], product).await?.should_be(&top, &what)?;
    }
    Ok(())
}

pub async fn lock(bench: &Bench, mut random: StdRng) -> Checked {
    let lock = bench.sandbox.key("lock");
    for _ in 0..STEPS / 5 {
        let [holder, caller] = [(); 2].map(|()| one_of(&mut random, &["ada", "adam", "cy"]));
        bench.send(("SET", &lock, holder, "PX", 600_000)).await?;
        let what = format!("When {holder} holds the lock and {caller} releases it,");
        let (answer, after) =
            if holder == caller { ("1", "nil".into()) } else { ("0", format!("'{holder}'")) };
        bench.run(&[&lock], caller).await?.should_be(answer, &format!("{what} the answer"))?;
        bench.send(("GET", &lock)).await?.should_be(&after, &format!("{what} the lock"))?;
        if holder != caller {
            let what = format!("{what} the lock's PTTL");
            bench.send(("PTTL", &lock)).await?.should_expire_in(600_000, &what)?;
        }
    }
    Ok(())
}

pub async fn flash_sale(bench: &Bench, mut random: StdRng) -> Checked {
    let [stock, buyers, winners] = ["stock", "buyers", "winners"].map(|key| bench.sandbox.key(key));
    let (units, mut won) = (random.random_range(0..5), Vec::new());
    bench.send(("SET", &stock, units)).await?;
    for _ in 0..STEPS / 2 {
        let buyer = one_of(&mut random, &PEOPLE);
        let what = format!(
            "With {units} units and the winners {}, after a click by {buyer},",
            lua_list(&won)
        );
        let answer = if won.contains(&buyer) {
            "'repeat'"
        } else if won.len() == units {
            "'sold_out'"
        } else {
            won.push(buyer);
            "'won'"
        };
        let answered = bench.run(&[&stock, &buyers, &winners], buyer).await?;
        answered.should_be(answer, &format!("{what} the answer"))?;
        let left = format!("'{}'", units - won.len());
        bench.send(("GET", &stock)).await?.should_be(&left, &format!("{what} the stock"))?;
    }
    bench.send(("LRANGE", &winners, 0, -1)).await?.should_be(&lua_list(&won), "The winners")
}

pub async fn fixed_window(bench: &Bench, mut random: StdRng) -> Checked {
    let (counter, most) = (bench.sandbox.key("counter"), random.random_range(1..5));
    let (window_ms, mut tries, mut left_ms) = (random.random_range(5..20) * 100_000, 0, 0);
    for _ in 0..STEPS / 2 {
        // Time passes by bringing the expiry nearer. One that is not ahead deletes the key.
        left_ms -= one_of(&mut random, &[0, 100_000, 400_000]);
        bench.send(("PEXPIRE", &counter, left_ms)).await?;
        if left_ms <= 0 {
            (tries, left_ms) = (0, window_ms);
        }
        tries += 1;
        let what = format!("With {most} allowed in {window_ms} ms, after try {tries} of a window,");
        let answer = u8::from(tries <= most).to_string();
        let answered = bench.run(&[&counter], (most, window_ms)).await?;
        answered.should_be(&answer, &format!("{what} the answer"))?;
        let what = format!("{what} the counter's PTTL");
        bench.send(("PTTL", &counter)).await?.should_expire_in(left_ms, &what)?;
    }
    Ok(())
}

pub async fn sliding_window(bench: &Bench, mut random: StdRng) -> Checked {
    // Odd, where every step is even, so that nothing hangs on which side an edge belongs to.
    const WINDOW_MS: i64 = 60_001;
    let (tries, most) = (bench.sandbox.key("tries"), random.random_range(1..5));
    let (mut now, mut admitted) = (1_000_000_i64, Vec::<i64>::new());
    for step in 0..STEPS {
        now += one_of(&mut random, &[0, 0, 0, 2, 10_000, 30_000, 60_000]);
        admitted.retain(|at| now - at < WINDOW_MS);
        let has_room = admitted.len() < most;
        let what = format!(
            "With {most} allowed in any {WINDOW_MS} ms, and tries let in at {admitted:?} ms, the answer at {now} ms"
        );
        let answered = bench.run(&[&tries], (most, WINDOW_MS, now, format!("try-{step}"))).await?;
        answered.should_be(&u8::from(has_room).to_string(), &what)?;
        admitted.extend(has_room.then_some(now));
    }
    Ok(())
}
