//! Flash sales: their page, their place on other pages, and the reminder of a live hold.

mod api;
mod banner;
mod claim;
mod featured;
mod hero;
mod winners;
mod words;

use leptos::prelude::*;
use model::live::Topic;

use self::api::{SalePage, load_sale};
pub use self::banner::HoldBanners;
use self::claim::ClaimPanel;
pub use self::featured::{FeaturedSales, SaleLinks};
use self::hero::SaleHero;
use self::winners::Winners;
use crate::live::following;
use crate::ui::address_form;
use crate::words::words;
use crate::workarounds::set_title;

pub fn page() -> AnyView {
    crate::ui::page(address_form(&["id"]), load_sale, |SalePage { sale, opens, closes }| {
        let t = words();
        set_title(&format!("{}: {}", t.flash_sale(), t.title(&sale.label)));
        let (product, limit, hold) =
            (sale.label.handle.path(), sale.limit, t.duration(sale.hold_seconds));
        let sale: Signal<_> = following(Topic::Sale(sale.id.clone()), sale).into();
        view! {
            <SaleHero sale is_page=true>
                <ClaimPanel sale />
            </SaleHero>
            <div class="split">
                <Winners sale />
                <section class="panel stack">
                    <h2>{t.how_it_works()}</h2>
                    <ul class="rules">
                        <li>{t.rule_times(opens, closes)}</li>
                        <li>{t.rule_first_come(limit)}</li>
                        <li>{t.rule_hold(hold)}</li>
                    </ul>
                    <a href=product>{t.about_the_product()}</a>
                </section>
            </div>
        }
        .into_any()
    })
}
