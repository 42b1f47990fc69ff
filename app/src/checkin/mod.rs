//! The daily check-in, with its calendar and the board of streaks.

mod api;
mod calendar;
mod words;

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::board::Rank;
use model::checkin::{CheckIn, Leader, Streak, Unrewarded};
use model::credit::Audience;
use model::settings::Rewards;

use self::api::{CheckInToday, StreakPage, check_in, read_streak};
use self::calendar::Calendar;
use crate::account::sign_in_link;
use crate::context::{shell, words};
use crate::member::member_page;
use crate::social::name_of;
use crate::ui::{ActionForm, Heading};

pub fn page() -> AnyView {
    member_page(&["month"], read_streak, |StreakPage { standing, rewards }| {
        let Streak { streak, is_done_today, rank, leaders, month } = standing;
        view! {
            <Heading title=words().daily_check_in() />
            <div class="split">
                <div class="stack">{today(streak, is_done_today, rewards)} <Calendar month /></div>
                {board(leaders, rank)}
            </div>
        }
        .into_any()
    })
}

fn today(streak: i64, is_done: bool, rewards: Rewards) -> AnyView {
    let (shell, t, reward) = (shell(), words(), rewards.checkin_reward);
    let misses_out = reward > 0
        && rewards.checkin_entry == Some(Audience::Account)
        && !shell.me.read_untracked().has_account;
    let earns = match (reward > 0 && !misses_out, shell.has(model::feature::Feature::Prizes)) {
        (true, true) => t.earns_credit(shell.money(reward)),
        (true, false) => t.earns_only_credit(shell.money(reward)),
        (false, true) => t.earns_a_ticket().into(),
        (false, false) => String::new(),
    };
    let done = move |CheckIn { reward, unrewarded, .. }| {
        shell.announce(&match unrewarded {
            Some(Unrewarded::Network) => t.network_has_had_its_credit().into(),
            Some(Unrewarded::Ceiling) => t.todays_credit_is_gone().into(),
            None if reward > 0 => t.checked_in_for(shell.money(reward)),
            None => t.checked_in().into(),
        });
        shell.reload();
    };
    view! {
        <ActionForm action=CheckInToday::PATH send=|_| check_in() then=done class="panel stack">
            <p class="figure"><b translate="no">{streak}</b> " " {if streak == 1 { t.day_in_a_row() } else { t.days_in_a_row() }}</p>
            <p class="muted">
                {earns} " "
                {misses_out.then(|| view! { <a href=sign_in_link("/checkin")>{t.sign_in_to_earn(shell.money(reward))}</a> })}
            </p>
            <button disabled=is_done>{if is_done { t.come_back_tomorrow() } else { t.check_in() }}</button>
        </ActionForm>
    }
    .into_any()
}

fn board(leaders: Vec<Leader>, own: Option<Rank>) -> AnyView {
    let t = words();
    let row = |Leader { person, rank, streak }| {
        view! { <li><span class="rank">{rank}</span> {name_of(person)} <span class="score">{t.streak_length(streak)}</span></li> }
    };
    view! {
        <div class="panel stack">
            <h2>{t.longest_streaks()}</h2>
            <ol class="rows">{leaders.into_iter().map(row).collect_view()}</ol>
            <p class="outcome">{own.map_or_else(|| t.no_streak_yet().into(), |own| t.your_streak_rank(own.rank))}</p>
        </div>
    }
    .into_any()
}
