//! Which page is at which path, and in which WASM chunk.
//!
//! Pages are loaded lazily in a few groups. The linker makes a file for each set of chunks that
//! share some code, so a chunk for every page would mean fifty requests for one of them.

use leptos::prelude::*;
use leptos_router::components::{FlatRoutes, Route, Router};
use leptos_router::{ChooseView, path};
use model::refusal::Code;

use crate::context::Shell;
use crate::shell::Layout;
use crate::ui::refused_page;
use crate::workarounds::preload_chunk;

macro_rules! lazy_groups {
    ($($group:ident in $chunk:ident { $($page:ident => $view:path,)* })*) => {$(
        #[derive(Clone, Copy)]
        enum $group {
            $($page,)*
        }

        #[lazy]
        fn $chunk(page: $group) -> AnyView {
            match page {
                $($group::$page => $view(),)*
            }
        }

        impl ChooseView for $group {
            async fn choose(self) -> AnyView {
                preload_chunk(stringify!($chunk));
                $chunk(self).await
            }

            async fn preload(&self) {}
        }
    )*};
}

lazy_groups! {
    Browsing in browsing {
        Product => crate::catalog::product_page,
    }
    Watching in watching {
        Home => crate::home::page,
        Products => crate::search::page,
        Boards => crate::board::page,
        Sale => crate::sale::page,
    }
    Buying in buying {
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
    Member in member {
        CheckIn => crate::checkin::page,
        Prizes => crate::prize::page,
        Wallet => crate::credit::page,
        Packet => crate::packet::page,
        Likes => crate::social::likes_page,
        Likers => crate::social::likers_page,
        People => crate::social::timeline_page,
        Profile => crate::social::profile_page,
    }
    Workshop in workshop {
        Stage => crate::stage::page,
        Lab => crate::lab::page,
        Lessons => crate::lesson::list_page,
        Lesson => crate::lesson::page,
        Xray => crate::xray::page,
        Drawer => crate::xray::drawer,
    }
    Admin in admin {
        Pages => crate::admin::page,
    }
}

/// Loads the workshop's chunk when the drawer is first opened.
async fn xray_drawer(is_open: RwSignal<bool>) -> AnyView {
    provide_context(crate::xray::IsOpen(is_open));
    workshop(Workshop::Drawer).await
}

#[component]
pub fn App() -> impl IntoView {
    Shell::provide();
    view! {
        <Router>
            <Layout workshop_bar=|| crate::workshop::bar(xray_drawer)>
                <FlatRoutes fallback=|| refused_page(&Code::NotFound.into())>
                    <Route path=path!("/") view=Watching::Home />
                    <Route path=path!("/products") view=Watching::Products />
                    <Route path=path!("/p/:handle") view=Browsing::Product />
                    <Route path=path!("/cart") view=Buying::Cart />
                    <Route path=path!("/checkout") view=Buying::Checkout />
                    <Route path=path!("/orders") view=Buying::Orders />
                    <Route path=path!("/orders/:id") view=Buying::Order />
                    <Route path=path!("/orders/:id/invoice") view=Buying::Invoice />
                    <Route path=path!("/orders/:id/pretend-payment") view=Buying::Pretend />
                    <Route path=path!("/withdraw") view=Buying::Withdraw />
                    <Route path=path!("/boards") view=Watching::Boards />
                    <Route path=path!("/sales/:id") view=Watching::Sale />
                    <Route path=path!("/account") view=Buying::Account />
                    <Route path=path!("/account/register") view=Buying::Register />
                    <Route path=path!("/account/password") view=Buying::Password />
                    <Route path=path!("/account/delete") view=Buying::Delete />
                    <Route path=path!("/account/reset") view=Buying::Reset />
                    <Route path=path!("/checkin") view=Member::CheckIn />
                    <Route path=path!("/prizes") view=Member::Prizes />
                    <Route path=path!("/wallet") view=Member::Wallet />
                    <Route path=path!("/packets/:id") view=Member::Packet />
                    <Route path=path!("/likes") view=Member::Likes />
                    <Route path=path!("/likes/:handle") view=Member::Likers />
                    <Route path=path!("/people") view=Member::People />
                    <Route path=path!("/people/:id") view=Member::Profile />
                    <Route path=path!("/stage") view=Workshop::Stage />
                    <Route path=path!("/lab") view=Workshop::Lab />
                    <Route path=path!("/lessons") view=Workshop::Lessons />
                    <Route path=path!("/lessons/:slug") view=Workshop::Lesson />
                    <Route path=path!("/xray") view=Workshop::Xray />
                    <Route path=path!("/admin") view=Admin::Pages />
                    <Route path=path!("/admin/:section") view=Admin::Pages />
                </FlatRoutes>
            </Layout>
        </Router>
    }
}
