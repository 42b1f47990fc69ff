//! Which page is at which path, and in which WASM chunk.
//!
//! Pages are loaded lazily in a few groups. The linker makes a file for each set of chunks that
//! share some code, so a chunk for every page would mean fifty requests for one of them. A product's
//! page, where most visits begin, is in the main file, which compresses far better than its pieces would.

use leptos::prelude::*;
use leptos_router::components::{FlatRoutes, Route, Router};
use leptos_router::{ChooseView, path};
use model::feature::Feature;
use model::refusal::Code;

use crate::context::Shell;
use crate::shell::Layout;
use crate::ui::refused_page;
use crate::workarounds::preload_chunk;

/// All pages are of one type, since the router's code is repeated for each type that it is given.
macro_rules! lazy_groups {
    ($($chunk:ident { $($page:ident => $view:path,)* })*) => {
        #[derive(Clone, Copy)]
        enum Page {
            Product,
            $($($page,)*)*
        }

        $(#[lazy]
        fn $chunk(page: Page) -> AnyView {
            match page {
                $(Page::$page => $view(),)*
                _ => unreachable!(),
            }
        })*

        impl ChooseView for Page {
            async fn choose(self) -> AnyView {
                match self {
                    _ if !crate::context::shell().features.allow(self.feature()) => refused_page(&Code::NotFound.into()),
                    Self::Product => crate::catalog::product_page(),
                    $($(Self::$page)|* => {
                        preload_chunk(stringify!($chunk));
                        $chunk(self).await
                    })*
                }
            }

            async fn preload(&self) {}
        }
    };
}

lazy_groups! {
    watching {
        Home => crate::home::page,
        Products => crate::search::page,
        Collection => crate::collection::page,
        Content => crate::content::page,
        Boards => crate::board::page,
        Sales => crate::sale::list_page,
    }
    claiming {
        Sale => crate::sale::page,
    }
    buying {
        Cart => crate::cart::page,
        Checkout => crate::cart::checkout_page,
        Orders => crate::order::list_page,
        Order => crate::order::page,
        Invoice => crate::invoice::page,
        Pretend => crate::payment::page,
        Withdraw => crate::withdrawal::page,
        Account => crate::account::page,
        Register => crate::account::register_page,
        Password => crate::account::password_page,
        Delete => crate::account::delete_page,
        Reset => crate::account::reset_page,
    }
    member {
        CheckIn => crate::checkin::page,
        Prizes => crate::prize::page,
        Wallet => crate::credit::page,
        Packet => crate::packet::page,
        Likes => crate::social::likes_page,
        Likers => crate::social::likers_page,
        People => crate::social::timeline_page,
        Profile => crate::social::profile_page,
        Email => crate::email::page,
        Verify => crate::email::verify_page,
        Unsubscribe => crate::email::unsubscribe_page,
        Forgot => crate::email::forgot_page,
        Inbox => crate::mail::inbox_page,
    }
    workshop {
        Stage => crate::stage::page,
        Lab => crate::lab::page,
        Lessons => crate::lesson::list_page,
        Lesson => crate::lesson::page,
        Xray => crate::xray::page,
        Drawer => crate::xray::drawer,
    }
    admin {
        Admin => crate::admin::page,
    }
}

impl Page {
    fn feature(self) -> Option<Feature> {
        match self {
            Self::Likes | Self::Likers | Self::People | Self::Profile => Some(Feature::Likes),
            Self::CheckIn => Some(Feature::Checkins),
            Self::Packet => Some(Feature::Packets),
            Self::Prizes => Some(Feature::Prizes),
            Self::Boards => Some(Feature::Boards),
            _ => None,
        }
    }
}

/// Loads the workshop's chunk when the drawer is first opened.
async fn xray_drawer(is_open: RwSignal<bool>) -> AnyView {
    provide_context(crate::xray::IsOpen(is_open));
    workshop(Page::Drawer).await
}

#[component]
pub fn App() -> impl IntoView {
    Shell::provide();
    view! {
        <Router>
            <Layout workshop_bar=|| crate::workshop::bar(xray_drawer)>
                <FlatRoutes fallback=|| refused_page(&Code::NotFound.into())>
                    <Route path=path!("/") view=Page::Home />
                    <Route path=path!("/products") view=Page::Products />
                    <Route path=path!("/p/:handle") view=Page::Product />
                    <Route path=path!("/collections/:slug") view=Page::Collection />
                    <Route path=path!("/pages/:slug") view=Page::Content />
                    <Route path=path!("/cart") view=Page::Cart />
                    <Route path=path!("/checkout") view=Page::Checkout />
                    <Route path=path!("/orders") view=Page::Orders />
                    <Route path=path!("/orders/:id") view=Page::Order />
                    <Route path=path!("/orders/:id/invoice") view=Page::Invoice />
                    <Route path=path!("/orders/:id/pretend-payment") view=Page::Pretend />
                    <Route path=path!("/withdraw") view=Page::Withdraw />
                    <Route path=path!("/boards") view=Page::Boards />
                    <Route path=path!("/sales") view=Page::Sales />
                    <Route path=path!("/sales/:id") view=Page::Sale />
                    <Route path=path!("/account") view=Page::Account />
                    <Route path=path!("/account/register") view=Page::Register />
                    <Route path=path!("/account/password") view=Page::Password />
                    <Route path=path!("/account/delete") view=Page::Delete />
                    <Route path=path!("/account/reset") view=Page::Reset />
                    <Route path=path!("/account/forgot") view=Page::Forgot />
                    <Route path=path!("/email") view=Page::Email />
                    <Route path=path!("/email/verify") view=Page::Verify />
                    <Route path=path!("/unsubscribe/:token") view=Page::Unsubscribe />
                    <Route path=path!("/mail") view=Page::Inbox />
                    <Route path=path!("/checkin") view=Page::CheckIn />
                    <Route path=path!("/prizes") view=Page::Prizes />
                    <Route path=path!("/wallet") view=Page::Wallet />
                    <Route path=path!("/packets/:id") view=Page::Packet />
                    <Route path=path!("/likes") view=Page::Likes />
                    <Route path=path!("/likes/:handle") view=Page::Likers />
                    <Route path=path!("/people") view=Page::People />
                    <Route path=path!("/people/:id") view=Page::Profile />
                    <Route path=path!("/stage") view=Page::Stage />
                    <Route path=path!("/lab") view=Page::Lab />
                    <Route path=path!("/lessons") view=Page::Lessons />
                    <Route path=path!("/lessons/:slug") view=Page::Lesson />
                    <Route path=path!("/xray") view=Page::Xray />
                    <Route path=path!("/admin") view=Page::Admin />
                    <Route path=path!("/admin/:section") view=Page::Admin />
                </FlatRoutes>
            </Layout>
        </Router>
    }
}
