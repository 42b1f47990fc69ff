//! Signs the merchant in: by the form, by a link that works once, or by a token in the address.

use app::caller::{Admin, Caller};
use axum::body::Body;
use axum::extract::State;
use axum::http::Method;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Redirect, Response};
use model::form::Form;
use model::refusal::{Code, Refusal};

use super::caller::{client, identify_as, query};
use super::cookies::personalize;
use super::{Shared, Site, admin, body, refusal};

pub const PAGES: [&str; 2] = ["/admin", "/stage"];
const MAX_BODY_BYTES: usize = 16 * 1024;

/// The form is posted, since an address ends up in the browser's history and a proxy's log.
pub async fn by_form(State(site): Shared, request: Parts, body: Body) -> Response {
    let (path, from) = (request.uri.path(), client(&site, &request));
    let sign_in = async {
        let form: Form =
            form_urlencoded::parse(&body::read(&site, Some(from), body, MAX_BODY_BYTES).await?)
                .collect();
        let admin =
            admin::with_token(&site, &request, form.text("token").unwrap_or_default()).await?;
        let admin = admin.ok_or(Code::SignInRequired)?;
        let caller = identify_as(&site, &request, Some(admin.clone())).await?;
        Ok(personalize(&site, &caller, welcome(&caller, path, admin)))
    };
    sign_in.await.unwrap_or_else(|refused| turn_away(path, refused))
}

/// `None` if the address has neither a token nor a link's code. Redirects whether or not it is
/// right, so that it does not stay in the address bar.
pub async fn by_address(
    site: &Site,
    caller: &Caller,
    request: &Parts,
) -> Result<Option<Response>, Refusal> {
    let (path, query) = (request.uri.path(), query(request));
    let admin = match (query.text("token"), query.text("link")) {
        (Some(token), _) => {
            admin::with_token(site, request, token).await?.ok_or(Code::SignInRequired.into())
        }
        // A link preview asks with HEAD, which must not use the link up.
        (_, Some(code)) if request.method == Method::GET => {
            let is_fresh =
                caller.store().use_sign_in_link(code).await.map_err(|_| Code::Unavailable)?;
            let admin = is_fresh.then_some(Admin::Owner).or(caller.admin.clone());
            admin.ok_or(Refusal::about("link", Code::SignInRequired))
        }
        _ => return Ok(None),
    };
    Ok(Some(
        admin.map_or_else(|refused| turn_away(path, refused), |admin| welcome(caller, path, admin)),
    ))
}

fn welcome(caller: &Caller, path: &str, admin: Admin) -> Response {
    let next = Redirect::to(if path == "/admin" { admin.role().home() } else { path });
    _ = caller.reply.admin.set(Some(admin));
    next.into_response()
}

fn turn_away(path: &str, refused: Refusal) -> Response {
    Redirect::to(&refusal::add_to_address(path, path, refused)).into_response()
}
