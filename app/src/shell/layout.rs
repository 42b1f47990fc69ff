use leptos::html::Main;
use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use leptos_router::hooks::use_location;
use model::feature::Feature;
use model::mail::MailMode;

use super::api::SwitchLanguage;
use super::notice::NoticeBar;
use crate::account::AccountLink;
use crate::context::{Frame, shell, words};
use crate::live::LiveStatus;
use crate::sale::HoldBanners;
use crate::waiting_list::TicketNews;
use crate::words::Words;

#[component]
pub fn Layout(workshop_bar: fn() -> AnyView, children: Children) -> impl IntoView {
    let (shell, t) = (shell(), words());
    let (main, path) = (NodeRef::<Main>::new(), use_location().pathname);
    // A change of page should feel like a page load to a keyboard or a screen reader.
    let arrive = move |_: &String, _: Option<&String>, _: Option<()>| {
        shell.notice.set(None);
        _ = main.get_untracked().map(|main| main.focus());
    };
    Effect::watch(move || path.get(), arrive, false);
    let Frame { logo, announcement, menu, .. } = shell.frame.get_value();
    // The merchant reads their own pages in either language.
    let has_one_language =
        move || !shell.has(Feature::SecondLanguage) && !path.read().starts_with("/admin");
    view! {
        <a class="skip" href="#main" rel="external">{t.skip_to_content()}</a>
        {(!announcement.is_empty()).then(|| view! { <aside class="announcement" aria-label=t.announcement()>{announcement}</aside> })}
        <header class="masthead" class:hydrated=shell.is_hydrated>
            <a class="brand" href="/">
                <img src=if logo.is_empty() { "/favicon.svg".into() } else { logo } alt="" height="32" />
                <bdi class="clipped">{shell.name.get_value()}</bdi>
            </a>
            <nav class="tabs" aria-label=t.main_navigation()>
                <Tab href="/" icon="home" text=t.home() />
                <Tab href="/products" icon="grid" text=t.products() also=&["collections"] />
                {shell.has(Feature::Boards).then(|| view! { <Tab href="/boards" icon="chart" text=t.boards() /> })}
                {crate::member::home(shell).map(|href| view! { <Tab href icon="gift" text=t.for_you() also=crate::member::SECTIONS /> })}
                <Tab href="/orders" icon="receipt" text=t.orders() />
                <Tab href="/cart" icon="bag" text=t.cart() count=Signal::derive(move || shell.cart_units()) />
            </nav>
            <LiveStatus />
            {shell.role.map(|role| view! { <a class="account-link icon-sliders" href=role.home()><span>{t.admin()}</span></a> })}
            <AccountLink />
            {move || (!has_one_language()).then(|| view! { <LanguageSwitch /> })}
        </header>
        {(!menu.is_empty()).then(|| view! { <nav class="shop-menu" aria-label=t.shop_menu()>{links(menu)}</nav> })}
        {shell.is_rehearsal.then(|| view! { <aside class="ticket-news" aria-label=t.rehearsal()>{t.rehearsal()}</aside> })}
        {shell.is_workshop.then(workshop_bar)}
        <HoldBanners />
        <TicketNews />
        <NoticeBar />
        <main id="main" tabindex="-1" node_ref=main>{children()}</main>
        <Footer />
    }
}

#[component]
fn Footer() -> impl IntoView {
    let (shell, t, footer) = (shell(), words(), NodeRef::<leptos::html::Footer>::new());
    // Hydration goes in document order and waits for the page's chunk, so it ends here.
    footer.on_load(move |_| shell.is_hydrated.set(true));
    let Frame { footer: mut pages, contact, .. } = shell.frame.get_value();
    let mut add = |href: &str, text: &str| pages.push((href.into(), text.into()));
    add("/withdraw", t.withdraw_here());
    match shell.mail {
        MailMode::Kept => add("/mail", t.your_mail()),
        MailMode::Sent => add("/email", t.email_and_reminders()),
        MailMode::Off => {}
    }
    view! {
        <footer node_ref=footer>
            <p class="title"><bdi>{shell.name.get_value()}</bdi></p>
            <p class="links">{links(pages)}</p>
            <p class="links">{links(contact)}</p>
            {shell.is_demo.then(|| view! { <p class="note">{t.tagline()} " " {t.demo_note()}</p> })}
        </footer>
    }
}

fn links(links: Vec<(String, String)>) -> AnyView {
    let path = use_location().pathname;
    let link = move |(href, text): (String, String)| {
        let own = href.clone();
        view! { <a href=href aria-current=move || (*path.read() == own).then_some("page")>{text}</a> }
    };
    links.into_iter().map(link).collect_view().into_any()
}

#[component]
fn Tab(
    href: &'static str,
    icon: &'static str,
    text: &'static str,
    /// The first parts of other paths that are under this tab.
    #[prop(optional)]
    also: &'static [&'static str],
    #[prop(optional)] count: Option<Signal<i64>>,
) -> impl IntoView {
    let path = use_location().pathname;
    let is_current = move || {
        path.with(|path| path == href || also.contains(&path.split('/').nth(1).unwrap_or("")))
    };
    let badge = move || {
        let count = count?.get();
        (count > 0).then(|| view! { <span class="badge" translate="no">{count.min(99)} {(count > 99).then_some("+")}</span> })
    };
    view! {
        <a href=href class=format!("icon-{icon}") aria-current=move || is_current().then_some("page")>
            {text}
            {badge}
        </a>
    }
}

/// Always a full page load, so no text has to be reactive.
#[component]
fn LanguageSwitch() -> impl IntoView {
    let other = words().0.other();
    view! {
        <form method="post" action=SwitchLanguage::PATH>
            <button class="quiet" name="language" value=other.tag() lang=other.tag()>
                {Words(other).language_name()}
            </button>
        </form>
    }
}
