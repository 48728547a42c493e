//! Opens a home and builds its features.

use std::sync::Arc;

use tokio::sync::RwLock;
use vitrine_model::Result;
use vitrine_pages::Assets;
use vitrine_pages::frame::Showings;
use vitrine_pages::resources::Resources;
use vitrine_store::Store;
use vitrine_system::environment::Environment;
use vitrine_system::home::Home;
use vitrine_system::proxy::SystemProxy;
use vitrine_system::temporary_files;

use crate::access::{Devices, Guests, TabKeys};
use crate::activity::Activity;
use crate::artifacts::Artifacts;
use crate::chats::Chats;
use crate::check::Checker;
use crate::editing::Editor;
use crate::export::Exporter;
use crate::feed::Feed;
use crate::gallery::Gallery;
use crate::grants::HostGrants;
use crate::history::Versions;
use crate::mailbox::Mailbox;
use crate::page_calls::PageCalls;
use crate::page_loads::PageLoads;
use crate::page_messages::PageMessages;
use crate::placement::Placement;
use crate::publish::Publisher;
use crate::queues::Queues;
use crate::review::Reviews;
use crate::saved_state::StateHistory;
use crate::serving::PageServer;
use crate::settings::Settings;
use crate::source_files::SourceFiles;
use crate::stage::StageQueue;
use crate::storage::Storage;
use crate::sync::{SyncParts, Syncer};
use crate::transfer::Transfer;
use crate::trash::Trash;
use crate::uploads::Uploads;
use crate::viewers::Viewers;

/// This is an open home. It hands out the features, and has no behaviour of its own.
pub struct Vitrine {
    pub environment: Environment,
    pub home: Home,
    pub feed: Arc<Feed>,
    pub activity: Arc<Activity>,
    pub stage_queue: Arc<StageQueue>,
    pub system_proxy: Arc<SystemProxy>,
    pub settings: Arc<Settings>,
    pub grants: Arc<HostGrants>,
    pub server: Arc<PageServer>,
    pub checker: Arc<Checker>,
    pub exporter: Arc<Exporter>,
    pub mailbox: Arc<Mailbox>,
    pub reviews: Arc<Reviews>,
    pub chats: Arc<Chats>,
    pub artifacts: Arc<Artifacts>,
    pub publisher: Arc<Publisher>,
    pub editor: Arc<Editor>,
    pub source_files: Arc<SourceFiles>,
    pub versions: Arc<Versions>,
    pub gallery: Arc<Gallery>,
    pub trash: Arc<Trash>,
    pub placement: Arc<Placement>,
    pub page_messages: Arc<PageMessages>,
    pub uploads: Arc<Uploads>,
    pub transfer: Arc<Transfer>,
    pub storage: Arc<Storage>,
    pub state_history: Arc<StateHistory>,
    pub viewers: Arc<Viewers>,
    pub page_calls: Arc<PageCalls>,
    pub tab_keys: Arc<TabKeys>,
    pub devices: Arc<Devices>,
    pub guests: Arc<Guests>,
    pub sync: Arc<Syncer>,
}

impl Vitrine {
    /// Opens a home, which the caller must own.
    pub async fn open(home: Home, assets: Assets, environment: Environment) -> Result<Arc<Self>> {
        temporary_files::remove(&home);
        let store = Store::open(&home.database()).await?;
        let (feed, activity) = (Arc::new(Feed::default()), Arc::new(Activity::default()));
        let (queues, stage_queue) = (Arc::new(Queues::default()), Arc::new(StageQueue::default()));
        let system_proxy = Arc::new(SystemProxy::new(environment.clone()));
        // Each publish holds this lock for reading, since it relies on the files that it found.
        // Deleting files takes it for writing.
        let files_in_use = Arc::new(RwLock::new(()));

        // A feature uses only those above it.
        let settings =
            Arc::new(Settings::new(home.clone(), store.clone(), feed.clone(), queues.clone()));
        let grants = Arc::new(HostGrants {
            store: store.clone(),
            feed: feed.clone(),
            settings: settings.clone(),
        });
        let server = Arc::new(PageServer {
            store: store.clone(),
            feed: feed.clone(),
            resources: Resources::new(assets, Arc::new(store.clone())),
            showings: Showings::default(),
            settings: settings.clone(),
            grants: grants.clone(),
        });
        let checker = Arc::new(Checker {
            store: store.clone(),
            feed: feed.clone(),
            queues: queues.clone(),
            stage_queue: stage_queue.clone(),
            system_proxy: system_proxy.clone(),
            settings: settings.clone(),
            grants: grants.clone(),
            server: server.clone(),
        });
        let page_loads = Arc::new(PageLoads::default());
        let exporter = Arc::new(Exporter {
            page_loads: page_loads.clone(),
            store: store.clone(),
            queues: queues.clone(),
            stage_queue: stage_queue.clone(),
            server: server.clone(),
            checker: checker.clone(),
        });
        let mailbox =
            Arc::new(Mailbox::new(home.clone(), store.clone(), feed.clone(), activity.clone()));
        let reviews = Arc::new(Reviews {
            store: store.clone(),
            feed: feed.clone(),
            queues: queues.clone(),
            exporter: exporter.clone(),
            mailbox: mailbox.clone(),
        });
        let chats = Arc::new(Chats { store: store.clone(), feed: feed.clone() });
        let artifacts = Arc::new(Artifacts { store: store.clone(), feed: feed.clone() });
        let publisher = Arc::new(Publisher {
            page_loads: page_loads.clone(),
            store: store.clone(),
            feed: feed.clone(),
            activity: activity.clone(),
            queues: queues.clone(),
            stage_queue: stage_queue.clone(),
            files_in_use: files_in_use.clone(),
            settings: settings.clone(),
            grants: grants.clone(),
            server: server.clone(),
            checker: checker.clone(),
            exporter: exporter.clone(),
            reviews: reviews.clone(),
            chats: chats.clone(),
        });
        let editor = Arc::new(Editor {
            feed: feed.clone(),
            reviews: reviews.clone(),
            store: store.clone(),
            mailbox: mailbox.clone(),
            artifacts: artifacts.clone(),
            publisher: publisher.clone(),
        });
        let source_files = Arc::new(SourceFiles::new(store.clone(), feed.clone(), editor.clone()));
        let versions = Arc::new(Versions { store: store.clone(), feed: feed.clone() });
        let gallery = Arc::new(Gallery { store: store.clone(), artifacts: artifacts.clone() });
        let trash = Arc::new(Trash {
            home: home.clone(),
            store: store.clone(),
            feed: feed.clone(),
            queues: queues.clone(),
            files_in_use: files_in_use.clone(),
        });
        let placement = Arc::new(Placement {
            store: store.clone(),
            feed: feed.clone(),
            mailbox: mailbox.clone(),
            chats: chats.clone(),
        });
        let page_messages = Arc::new(PageMessages::new(
            store.clone(),
            feed.clone(),
            grants.clone(),
            mailbox.clone(),
        ));
        let uploads = Arc::new(Uploads::new(feed.clone(), activity.clone(), mailbox.clone()));
        let page_calls = Arc::new(PageCalls::new(store.clone(), feed.clone(), settings.clone()));
        let tab_keys = Arc::new(TabKeys { store: store.clone(), feed: feed.clone() });
        let devices = Arc::new(Devices::new(store.clone(), feed.clone()));
        let guests = Arc::new(Guests { store: store.clone(), feed: feed.clone() });
        let transfer = Arc::new(Transfer {
            environment: environment.clone(),
            settings: settings.clone(),
            guests: guests.clone(),
            home: home.clone(),
            store: store.clone(),
            feed: feed.clone(),
            activity: activity.clone(),
            queues: queues.clone(),
            files_in_use: files_in_use.clone(),
            publisher: publisher.clone(),
        });
        let storage = Arc::new(Storage { store: store.clone() });
        let state_history = Arc::new(StateHistory {
            store: store.clone(),
            feed: feed.clone(),
            server: server.clone(),
        });
        let viewers = Arc::new(Viewers {
            store: store.clone(),
            feed: feed.clone(),
            stage_queue: stage_queue.clone(),
            settings: settings.clone(),
            grants: grants.clone(),
            server: server.clone(),
            checker: checker.clone(),
            reviews: reviews.clone(),
            page_messages: page_messages.clone(),
            uploads: uploads.clone(),
            source_files: source_files.clone(),
            page_calls: page_calls.clone(),
            page_loads,
        });
        let sync = Syncer::new(SyncParts {
            home: home.clone(),
            store,
            feed: feed.clone(),
            activity: activity.clone(),
            queues,
            trash: trash.clone(),
            environment: environment.clone(),
            system_proxy: system_proxy.clone(),
        });
        let sync = Arc::new(sync.await?);

        // A home that syncs must first hear whether another machine has restored something.
        if !sync.is_on() {
            trash.drop_expired().await?;
        }
        Ok(Arc::new(Self {
            environment,
            home,
            feed,
            activity,
            stage_queue,
            system_proxy,
            settings,
            grants,
            server,
            checker,
            exporter,
            mailbox,
            reviews,
            chats,
            artifacts,
            publisher,
            editor,
            source_files,
            versions,
            gallery,
            trash,
            placement,
            page_messages,
            uploads,
            transfer,
            storage,
            state_history,
            viewers,
            page_calls,
            tab_keys,
            devices,
            guests,
            sync,
        }))
    }
}
