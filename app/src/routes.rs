//! Which page is at which path, and in which WASM chunk.
//!
//! Pages are loaded lazily in a few groups. The linker makes a file for each set of chunks that
//! share some code, so a chunk for every page would mean fifty requests for one of them. A product's
//! page, where most visits begin, is in the main file, which compresses far better than its pieces would.

use leptos::prelude::*;
use leptos::tachys::view::iterators::StaticVec;
use leptos_router::any_nested_route::{AnyNestedRoute, IntoAnyNestedRoute};
use leptos_router::components::{FlatRoutes, RouteChildren, Router};
use leptos_router::hooks::use_location;
use leptos_router::{ChooseView, NestedRoute, path};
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

/// The server makes its routes anew for each request, so it leaves out those that cannot match.
macro_rules! routes {
    ($($path:tt => $page:ident,)*) => {
        fn routes() -> StaticVec<AnyNestedRoute> {
            let asked = cfg!(feature = "ssr").then(|| use_location().pathname.get_untracked());
            let may_match = |path: &str| {
                asked.as_ref().is_none_or(|asked| path.split('/').nth(1).is_some_and(|first| asked.contains(first)))
            };
            let mut routes = Vec::new();
            $(if may_match($path) {
                routes.push(NestedRoute::new(path!($path), Page::$page).into_any_nested_route());
            })*
            routes.into()
        }
    };
}

routes! {
    "/" => Home,
    "/products" => Products,
    "/p/:handle" => Product,
    "/collections/:slug" => Collection,
    "/pages/:slug" => Content,
    "/cart" => Cart,
    "/checkout" => Checkout,
    "/orders" => Orders,
    "/orders/:id" => Order,
    "/orders/:id/invoice" => Invoice,
    "/orders/:id/pretend-payment" => Pretend,
    "/withdraw" => Withdraw,
    "/boards" => Boards,
    "/sales" => Sales,
    "/sales/:id" => Sale,
    "/account" => Account,
    "/account/register" => Register,
    "/account/password" => Password,
    "/account/delete" => Delete,
    "/account/reset" => Reset,
    "/account/forgot" => Forgot,
    "/email" => Email,
    "/email/verify" => Verify,
    "/unsubscribe/:token" => Unsubscribe,
    "/mail" => Inbox,
    "/checkin" => CheckIn,
    "/prizes" => Prizes,
    "/wallet" => Wallet,
    "/packets/:id" => Packet,
    "/likes" => Likes,
    "/likes/:handle" => Likers,
    "/people" => People,
    "/people/:id" => Profile,
    "/stage" => Stage,
    "/lab" => Lab,
    "/lessons" => Lessons,
    "/lessons/:slug" => Lesson,
    "/xray" => Xray,
    "/admin" => Admin,
    "/admin/:section" => Admin,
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
                <FlatRoutes fallback=|| refused_page(&Code::NotFound.into()) children=RouteChildren::to_children(routes) />
            </Layout>
        </Router>
    }
}
