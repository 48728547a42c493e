//! Pairs devices. A device presents a code that works once, and the person confirms it here.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::oneshot;
use tokio::time::Instant;
use vitrine_model::access::{Device, PairingRequest};
use vitrine_model::history::shortened;
use vitrine_model::{Hash, Result, random_id, random_key, refused};
use vitrine_store::Store;

use super::Throttle;
use crate::feed::{Change, Feed};

const CODE_LIFE: Duration = Duration::from_secs(5 * 60);
const CONFIRMING_TIME: Duration = Duration::from_secs(2 * 60);
const NAME_CHARS: usize = 60;

pub struct Devices {
    store: Store,
    feed: Arc<Feed>,
    /// This is the hash of the one code that works, and when it was made.
    code: Mutex<Option<(Hash, Instant)>>,
    requests: Mutex<Vec<(PairingRequest, oneshot::Sender<bool>)>>,
    pub throttle: Throttle,
}

impl Devices {
    pub(crate) fn new(store: Store, feed: Arc<Feed>) -> Self {
        let (code, requests, throttle) = Default::default();
        Self { store, feed, code, requests, throttle }
    }

    /// Makes a code in place of any earlier one, and gives it with the time when it expires.
    pub fn new_code(&self) -> (String, i64) {
        let code = random_key();
        *self.code.lock() = Some((Hash::of(code.as_bytes()), Instant::now()));
        (code, vitrine_store::now() + CODE_LIFE.as_millis() as i64)
    }

    /// Uses up a code, waits for the person, and gives the new device's secret.
    pub async fn pair(&self, code: &str, name: &str, digits: &str) -> Result<String> {
        if self.throttle.is_closed() {
            return Err(refused!("too many wrong codes have been tried; wait a minute"));
        }
        if digits.len() != 4 || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err(refused!("a device shows four digits"));
        }
        let given = Hash::of(code.as_bytes());
        let used = self.code.lock().take_if(|(code, _)| *code == given);
        if used.is_none_or(|(_, made)| made.elapsed() > CODE_LIFE) {
            self.throttle.count_wrong_guess();
            return Err(refused!(
                "this code has been used or has expired; show a new one in Vitrine"
            ));
        }
        let name = shortened(&name.replace(char::is_control, " "), NAME_CHARS);
        let name = if name.is_empty() { "A browser".to_owned() } else { name };
        let (id, (answer, answered)) = (random_id(), oneshot::channel());
        // The request leaves the list also if its device has gone away.
        scopeguard::defer! {
            self.requests.lock().retain(|(request, _)| request.id != id);
            self.feed.announce(Change::Access);
        }
        let request =
            PairingRequest { id: id.clone(), name: name.clone(), digits: digits.to_owned() };
        self.requests.lock().push((request, answer));
        self.feed.announce(Change::Access);
        self.feed.announce(Change::PairingRequest);
        match tokio::time::timeout(CONFIRMING_TIME, answered).await {
            Ok(Ok(true)) => {}
            Ok(_) => return Err(refused!("the pairing was declined on the desktop")),
            Err(_) => return Err(refused!("nobody confirmed the pairing on the desktop")),
        }
        let secret = random_key() + &random_key();
        self.store.add_device(&name, &secret).await?;
        Ok(secret)
    }

    pub fn requests(&self) -> Vec<PairingRequest> {
        self.requests.lock().iter().map(|(request, _)| request.clone()).collect()
    }

    pub fn confirm(&self, id: &str, allow: bool) -> Result<()> {
        let found = self.requests.lock().extract_if(.., |(request, _)| request.id == id).next();
        let answered = found.and_then(|(_, answer)| answer.send(allow).ok());
        answered.ok_or_else(|| refused!("that device is no longer waiting"))
    }

    /// Drops the code and the requests, because the listener has stopped.
    pub fn end_pairing(&self) {
        self.code.lock().take();
        self.requests.lock().clear();
    }

    pub async fn all(&self) -> Result<Vec<Device>> {
        self.store.devices().await
    }

    pub async fn with_secret(&self, secret: &str) -> Result<Option<Device>> {
        self.store.device_with(secret).await
    }

    pub async fn mark_seen(&self, device: &Device) -> Result<()> {
        self.store.mark_device_seen(&device.id).await?;
        self.feed.announce(Change::Access);
        Ok(())
    }

    pub async fn revoke(&self, id: &str) -> Result<()> {
        if !self.store.remove_device(&id.to_lowercase()).await? {
            return Err(refused!("there is no device with the id {id:?}"));
        }
        self.feed.announce(Change::Access);
        Ok(())
    }
}
