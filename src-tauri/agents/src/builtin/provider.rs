//! A model's server: its address, its key, and what its failures mean.

use genai::adapter::AdapterKind;
use genai::resolver::{AuthData, Endpoint};
use genai::{Client, ModelIden, ServiceTarget};
use serde_json::json;
use vitrine_core::config::{Api, Model};
use vitrine_core::{Result, Vitrine, failed, refused};

use crate::conversation::Trouble;

const KEYRING_SERVICE: &str = "vitrine";

fn adapter(api: Api) -> AdapterKind {
    match api {
        Api::OpenAi => AdapterKind::OpenAI,
        Api::Anthropic => AdapterKind::Anthropic,
    }
}

fn endpoint(model: &Model) -> Endpoint {
    let address = model.address().trim_end_matches('/');
    let lacks_version = model.api == Api::Anthropic && !address.ends_with("/v1");
    Endpoint::from_owned(format!("{address}{}/", if lacks_version { "/v1" } else { "" }))
}

pub(super) fn client() -> Result<Client> {
    Client::new().map_err(|error| failed!("the built-in agent cannot be set up: {error}"))
}

/// A key is kept under its server's address, so that it is never sent to another.
async fn keyring<T: Send + 'static>(
    model: &Model,
    work: impl FnOnce(keyring::Entry) -> keyring::Result<T> + Send + 'static,
) -> Result<T> {
    let address = model.address().trim_end_matches('/').to_owned();
    let done =
        tokio::task::spawn_blocking(move || work(keyring::Entry::new(KEYRING_SERVICE, &address)?))
            .await;
    let unusable = |error: &dyn std::fmt::Display| {
        failed!(
            "the system's keyring cannot be used ({error}); put the key in a variable, and name that as key_env in config.toml"
        )
    };
    done.map_err(|error| unusable(&error))?.map_err(|error| unusable(&error))
}

pub(super) async fn target(model: &Model) -> Result<ServiceTarget> {
    let key = match &model.key_env {
        Some(name) => std::env::var(name).map_err(|_| {
            refused!("the variable {name}, which should hold the model's key, is not set")
        })?,
        // A local server needs none.
        None => keyring(model, |entry| entry.get_password()).await.unwrap_or_default(),
    };
    Ok(ServiceTarget {
        endpoint: endpoint(model),
        auth: AuthData::from_single(key.trim()),
        model: ModelIden::new(adapter(model.api), model.model.clone()),
    })
}

/// The models that a server offers to this key.
pub async fn try_model(api: Api, base_url: String, key: &str) -> Result<Vec<String>> {
    let model = Model { api, base_url: Some(base_url), model: String::new(), key_env: None };
    let listing = client()?;
    let listed = listing
        .all_model_names(adapter(api), (endpoint(&model), AuthData::from_single(key.trim())));
    let listed = tokio::time::timeout(std::time::Duration::from_secs(20), listed).await;
    Ok(listed
        .map_err(|_| failed!("{} did not answer in 20 s", model.address()))?
        .map_err(|error| explain(&model, &error).0)?)
}

pub async fn save_model(vitrine: &Vitrine, name: String, model: Model, key: &str) -> Result<()> {
    let key = key.trim().to_owned();
    let key_is_kept = key.is_empty();
    if !key_is_kept {
        keyring(&model, move |entry| entry.set_password(&key)).await?;
    }
    // With no new key, a model that stays on its server goes on reading the old one's variable.
    let config = vitrine.config();
    let same =
        config.models.get(&name).filter(|old| key_is_kept && old.address() == model.address());
    let key_env = same.and_then(|old| old.key_env.clone());
    let table = json!({ "api": model.api, "base_url": model.address(), "model": model.model, "key_env": key_env });
    vitrine.set_setting(&["models".to_owned(), name.clone()], &table).await?;
    if vitrine.config().default_agent.is_none() {
        vitrine.set_setting(&["default_agent".to_owned()], &name.into()).await?;
    }
    Ok(())
}

/// The status and the body of a server's refusal, however deeply it is wrapped.
fn refusal(error: &genai::Error) -> Option<(u16, String)> {
    use genai::Error::{ChatResponse, HttpError, WebAdapterCall, WebModelCall, WebStream};
    use genai::webc::Error::ResponseFailedStatus;
    match error {
        HttpError { status, body, .. }
        | WebAdapterCall { webc_error: ResponseFailedStatus { status, body, .. }, .. }
        | WebModelCall { webc_error: ResponseFailedStatus { status, body, .. }, .. } => {
            Some((status.as_u16(), body.clone()))
        }
        ChatResponse { body, .. } => Some((500, body.to_string())),
        WebStream { error, .. } => refusal(error.downcast_ref()?),
        _ => None,
    }
}

/// The failure in words, and whether it is that the chat no longer fits the model.
pub(super) fn explain(model: &Model, error: &genai::Error) -> (Trouble, bool) {
    let address = model.address();
    let Some((status, body)) = refusal(error) else {
        return (
            Trouble::new(
                format!("The connection to {address} failed, or was cut off."),
                error.to_string(),
            ),
            false,
        );
    };
    let words = body.to_lowercase();
    let full = status == 413
        || [
            "context length",
            "context_length",
            "context window",
            "context size",
            "too long",
            "too many tokens",
        ]
        .iter()
        .any(|sign| words.contains(sign));
    let text = match status {
        401 | 403 => format!("{address} did not accept the API key; check it in the settings."),
        429 => format!(
            "{address} says that a rate limit or a quota has been reached; wait a little, then retry."
        ),
        _ if full => {
            "This chat no longer fits the model's context; Retry goes on without its oldest part."
                .to_owned()
        }
        404 => format!("{address} does not know that model or address."),
        500.. => format!("{address} is overloaded or has failed; retry in a moment."),
        _ => format!("{address} refused the request with status {status}."),
    };
    let parsed: serde_json::Value = serde_json::from_str(&body).unwrap_or_default();
    let detail = parsed["error"]["message"].as_str().unwrap_or(&body);
    (Trouble::new(text, crate::scribe::shortened(detail)), full && status != 429)
}
