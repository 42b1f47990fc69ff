use leptos::prelude::*;
use model::checkin::{ActiveShoppers, Retention};
use model::report::Bar;

use super::chart::Columns;
use crate::context::words;

pub fn panels(ActiveShoppers { today, any_day, every_day, retention }: ActiveShoppers) -> AnyView {
    let t = words();
    let figure = |count: i64, name: &'static str| view! { <li class="figure"><b>{count}</b> " " {name}</li> };
    let bar = |(day, Retention { newcomers, returned }): (i64, Retention)| Bar {
        span: t.day_after(day),
        revenue: 0,
        units: 100 * returned / newcomers.max(1),
    };
    let bars: Vec<_> = (1..).zip(retention).map(bar).collect();
    let next_day = t.back_next_day(bars.first().map_or(0, |bar| bar.units));
    view! {
        <div class="panel stack">
            <h2>{t.active_shoppers()}</h2>
            <ul class="figures">{figure(today, t.active_today())} {figure(any_day, t.on_any_day())} {figure(every_day, t.on_every_day())}</ul>
        </div>
        <Columns title=t.retention() total=next_day bars value=|bar| bar.units show=|percent| format!("{percent}%") />
    }
    .into_any()
}
