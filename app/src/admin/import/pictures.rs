use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use leptos::server_fn::codec::GetUrl;
use leptos::task::spawn_local;
use model::import::Copying;
#[cfg(feature = "ssr")]
use {crate::caller::staff, model::staff::Permission::Manage};

use super::preview::list;
use crate::context::shell;
use crate::error::ApiError;
use crate::ui::ActionForm;

#[server(endpoint = "admin/pictures/copy")]
async fn copy_pictures() -> Result<Copying, ApiError> {
    staff(Manage)?.shop.start_copying_pictures().await?;
    read_copying().await
}

#[server(endpoint = "admin/pictures/progress", input = GetUrl)]
async fn read_copying() -> Result<Copying, ApiError> {
    Ok(staff(Manage)?.store().copying().await?)
}

#[component]
pub fn CopyPanel() -> impl IntoView {
    let (shell, progress, was_asked) =
        (shell(), RwSignal::new(Copying::default()), RwSignal::new(false));
    let t = shell.words;
    shell.once_hydrated(move || {
        spawn_local(async move {
            read_copying().await.map(|first| progress.try_set(first)).ok();
            while let Some(is_running) = progress.try_with_untracked(|progress| progress.is_running)
            {
                if is_running && let Ok(latest) = read_copying().await {
                    progress.try_set(latest);
                }
                TimeoutFuture::new(700).await;
            }
        });
    });
    let started = move |first| _ = (progress.set(first), was_asked.set(true));
    let status = move || match progress.get() {
        Copying { total: 0, is_running: true, .. } => t.working().into(),
        Copying { total: 0, .. } => {
            if was_asked.get() { t.no_pictures_to_copy() } else { "" }.into()
        }
        Copying { copied, failed, total, .. } => t.copying_progress(copied, failed, total),
    };
    view! {
        <ActionForm action=CopyPictures::PATH send=|_| copy_pictures() then=started class="panel stack">
            <h2>{t.old_pictures()}</h2>
            <p class="muted">{t.why_copy_pictures()}</p>
            <button class="secondary" disabled=move || progress.read().is_running>{t.copy_them_in()}</button>
            <p role="status">{status}</p>
            {move || list(progress.get().failures.into_iter().map(|(address, why)| format!("{address}: {why}")).collect())}
        </ActionForm>
    }
}
