use model::form::Form;
use model::id::{SaleId, ShopperId, VariantId};
use model::lifecycle::State;
use model::order::Order;
use model::refusal::{Code, Refusal};
use model::sale::{Claim, Terms};
use rand::prelude::*;
use testkit::{TestShop, collection, shopper, shoppers};

/// One-off pieces at 100, 200 and so on, of which a shopper may have two.
struct Kiln {
    shop: TestShop,
    sale: SaleId,
    pieces: Vec<VariantId>,
    form: Form,
}

impl Kiln {
    async fn open(count: usize, terms: impl FnOnce(Form, i64) -> Form) -> Self {
        let (shop, mut pieces) = (TestShop::open().await, Vec::new());
        for number in 1..=count {
            pieces.push(shop.stock(&format!("pot-{number}"), 100 * number as i64, 1).await);
        }
        let mut form = shop.sale_form(&pieces[0], 1).with("price", "").with("limit", 2);
        for (piece, number) in pieces[1..].iter().zip(2..) {
            form =
                form.with(&format!("variant_{number}"), piece).with(&format!("stock_{number}"), 1);
        }
        let form = terms(form, shop.now());
        Self { sale: shop.open_sale(form.clone()).await, shop, pieces, form }
    }

    fn asking_for(&self, piece: usize) -> Claim {
        Claim { variant: Some(self.pieces[piece].clone()), ..Claim::one_of(&self.sale) }
    }

    async fn take(&self, who: &ShopperId, piece: usize) -> Result<Order, Refusal> {
        self.shop.claim(who, &self.asking_for(piece)).await.unwrap()
    }

    async fn wait(&self, who: &ShopperId, piece: usize) -> bool {
        self.shop.enter(who, &self.asking_for(piece)).await.unwrap().is_ok()
    }

    /// The pieces in a shopper's live order.
    async fn hand(&self, who: &ShopperId) -> Vec<usize> {
        let orders = self.shop.orders(who, 0, 99).await.unwrap();
        let lines =
            orders.iter().filter(|order| order.state.is_live()).flat_map(|order| &order.lines);
        lines
            .map(|line| self.pieces.iter().position(|piece| *piece == line.variant).unwrap())
            .collect()
    }
}

#[tokio::test]
async fn pieces_gather_in_one_hold_with_one_deadline_up_to_the_limit() {
    let (kiln, ada) = (Kiln::open(3, |form, _| form).await, shopper());
    let first = kiln.take(&ada, 0).await.unwrap();
    kiln.shop.skip_seconds(20).await;
    let both = kiln.take(&ada, 2).await.unwrap();
    assert_eq!((&both.id, both.expires_at, both.total), (&first.id, first.expires_at, 400));
    assert_eq!(kiln.take(&ada, 0).await, Ok(both));
    assert_eq!(kiln.take(&ada, 1).await.unwrap_err().field.unwrap(), "limit");

    for _ in 0..2 {
        assert_eq!(
            kiln.shop.put_back(&ada, &kiln.sale, &kiln.pieces[0]).await.unwrap().unwrap().total,
            300
        );
    }
    kiln.shop.confirm(&ada, &first.id, &collection()).await.unwrap().unwrap();
    assert_eq!(kiln.take(&ada, 1).await.unwrap_err().field.unwrap(), "order");
    assert_eq!(kiln.shop.counts(&kiln.sale).await, (2, 0, 1));
    let demand =
        kiln.shop.demand(&kiln.shop.sale(&kiln.sale).await.unwrap().unwrap()).await.unwrap();
    assert_eq!(
        (demand[2].wanted, demand[2].gone_after_ms.unwrap() / 10_000, demand[1].gone_after_ms),
        (1, 2, None)
    );
    kiln.shop.assert_balanced().await;
}

#[tokio::test]
async fn a_lapsed_hold_serves_each_pieces_own_list_and_a_wait_joins_a_hold() {
    let (kiln, [ada, bob, cy]) = (Kiln::open(3, |form, _| form).await, shoppers());
    kiln.take(&ada, 0).await.unwrap();
    kiln.take(&ada, 1).await.unwrap();
    kiln.shop.skip_seconds(30).await;
    let hold = kiln.take(&cy, 2).await.unwrap();
    assert!(kiln.wait(&bob, 1).await && kiln.wait(&cy, 0).await);

    kiln.shop.pass_seconds(31).await;
    assert_eq!(
        [kiln.hand(&ada).await, kiln.hand(&bob).await, kiln.hand(&cy).await],
        [vec![], vec![1], vec![2, 0]]
    );
    assert!(kiln.shop.reread(&hold).await.expires_at > Some(kiln.shop.now() + 800_000));
    kiln.shop.assert_balanced().await;
}

#[tokio::test]
async fn a_wait_that_is_served_as_the_waiters_own_hold_runs_out_is_not_lost() {
    let (kiln, [ada, bob]) = (Kiln::open(2, |form, _| form).await, shoppers());
    kiln.take(&ada, 0).await.unwrap();
    kiln.shop.skip_seconds(1).await;
    kiln.take(&bob, 1).await.unwrap();
    assert!(kiln.wait(&bob, 0).await);
    kiln.shop.pass_seconds(61).await;
    assert!(kiln.hand(&bob).await.contains(&0));
}

#[tokio::test]
async fn signing_in_joins_two_holds_as_far_as_the_limit() {
    let (kiln, [guest, waiter]) = (Kiln::open(3, |form, _| form).await, shoppers());
    let account = kiln.shop.member().await;
    for (who, piece) in [(&account, 0), (&guest, 1), (&guest, 2)] {
        kiln.take(who, piece).await.unwrap();
    }
    assert!(kiln.wait(&waiter, 2).await && kiln.wait(&shopper(), 1).await);
    kiln.shop.merge_guest(&guest, &account).await.unwrap();
    assert_eq!([kiln.hand(&account).await, kiln.hand(&waiter).await], [vec![0, 1], vec![2]]);
    kiln.shop.assert_balanced().await;
}

#[tokio::test]
async fn a_draw_can_be_edited_until_it_opens_and_serves_picks_and_any() {
    let kiln =
        Kiln::open(3, |form, now| form.with("mode", "draw").with("opens_at", now + 60_000)).await;
    let (Kiln { shop, sale, .. }, [picky, easy]) = (&kiln, shoppers());
    assert!(kiln.wait(&picky, 1).await);
    let (commitment, form) =
        (shop.seal(sale).await.unwrap(), kiln.form.clone().keeping(|name| !name.ends_with("_3")));
    let terms =
        Terms::parse(&form.with("opens_at", shop.now() + 120_000).with("price_2", 150)).unwrap();
    shop.edit_sale(sale, &terms).await.unwrap().unwrap();
    shop.enter_one(&easy, sale).await.unwrap();
    shop.pass_seconds(61).await;
    assert_eq!((shop.seal(sale).await.unwrap(), shop.available("pot-3").await), (commitment, 1));
    shop.assert_balanced().await;

    shop.pass_seconds(60).await;
    assert_eq!(
        [shop.latest_order(&picky).await.total, shop.latest_order(&easy).await.total],
        [150, 100]
    );
    assert_eq!(shop.edit_sale(sale, &terms).await.unwrap().unwrap_err().code, Code::Closed);
    shop.assert_balanced().await;
}

#[tokio::test]
async fn an_audit_is_right_while_pieces_come_and_go() {
    let kiln = Kiln::open(2, |form, _| form).await;
    let churn = async {
        for _ in 0..20 {
            let who = shopper();
            let hold = kiln.take(&who, 0).await.unwrap();
            for _ in 0..5 {
                kiln.take(&who, 1).await.unwrap();
                kiln.shop.put_back(&who, &kiln.sale, &kiln.pieces[1]).await.unwrap().unwrap();
            }
            kiln.shop.cancel(&who, &hold.id).await.unwrap().unwrap();
        }
    };
    tokio::join!(churn, async {
        for _ in 0..25 {
            kiln.shop.assert_balanced().await;
        }
    });
}

/// The rules of a drop without Redis: who has what, who has ordered, and who waits for what.
#[derive(Default)]
struct Plain {
    hands: [Vec<usize>; 6],
    has_ordered: [bool; 6],
    line: Vec<(usize, usize)>,
}

impl Plain {
    fn is_free(&self, piece: usize) -> bool {
        self.hands.iter().all(|hand| !hand.contains(&piece))
    }

    fn has_room(&self, who: usize) -> bool {
        !self.has_ordered[who] && self.hands[who].len() < 2
    }

    fn take(&mut self, who: usize, piece: usize) {
        if self.is_free(piece) && self.has_room(who) {
            self.hands[who].push(piece);
            let is_full = !self.has_room(who);
            self.line.retain(|(waiter, _)| *waiter != who || !is_full);
        }
    }

    fn wait(&mut self, who: usize, piece: usize) {
        if self.has_room(who)
            && !self.hands[who].contains(&piece)
            && self.line.iter().all(|(waiter, _)| *waiter != who)
        {
            self.line.push((who, piece));
        }
    }

    fn serve(&mut self) {
        while let Some(next) = self.line.iter().position(|(_, piece)| self.is_free(*piece)) {
            let (who, piece) = self.line.remove(next);
            self.take(who, piece);
        }
    }
}

#[tokio::test]
async fn the_till_agrees_with_a_plain_model_of_a_drop() {
    for seed in 0..8 {
        let (kiln, mut random, mut plain) =
            (Kiln::open(5, |form, _| form).await, StdRng::seed_from_u64(seed), Plain::default());
        let (Kiln { shop, sale, pieces, .. }, mut people) = (&kiln, shoppers::<6>());
        for step in 0..80 {
            let (n, piece) = (random.random_range(0..6), random.random_range(0..5));
            let (who, hand) = (&people[n], plain.hands[n].clone());
            match random.random_range(0..10) {
                0..4 => _ = (kiln.take(who, piece).await, plain.take(n, piece)),
                4..7 => _ = (kiln.wait(who, piece).await, plain.wait(n, piece)),
                7 if hand.len() == 2 && !plain.has_ordered[n] => {
                    shop.put_back(who, sale, &pieces[plain.hands[n].remove(piece % 2)])
                        .await
                        .unwrap()
                        .unwrap();
                }
                8 if !hand.is_empty() => {
                    let order = shop
                        .confirm(who, &shop.latest_order(who).await.id, &collection())
                        .await
                        .unwrap()
                        .unwrap();
                    assert_eq!(
                        (order.state, order.total),
                        (State::Placed, hand.iter().map(|piece| 100 * (*piece as i64 + 1)).sum())
                    );
                    plain.has_ordered[n] = true;
                    plain.line.retain(|(waiter, _)| *waiter != n);
                }
                9 if !hand.is_empty() => {
                    shop.leave(who, sale).await.unwrap().unwrap();
                    shop.cancel(who, &shop.latest_order(who).await.id).await.unwrap().unwrap();
                    (people[n], plain.hands[n], plain.has_ordered[n]) =
                        (shopper(), Vec::new(), false);
                    plain.line.retain(|(waiter, _)| *waiter != n);
                }
                _ => {}
            }
            plain.serve();
            for (who, hand) in people.iter().zip(&plain.hands) {
                assert_eq!(kiln.hand(who).await, *hand, "seed {seed}, step {step}");
            }
        }
        shop.assert_balanced().await;
    }
}
