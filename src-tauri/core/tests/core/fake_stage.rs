//! Implements a stage with no webview. It fetches each page from the real frame handler, and
//! behaves as the page's comments tell it to: `<!--throws why-->`, `<!--connects address-->`,
//! `<!--logs what-->`, `<!--height rows-->`, `<!--blank-->`, `<!--overflows-->`, `<!--hangs-->`,
//! `<!--crashes-->`, `<!--reloads-->`, `<!--slides count-->`, `<!--with-data why-->`, which throws
//! if there is saved state, `<!--prepares json-->`, and `<!--buttons names-->`, of which those with
//! a `!` throw.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use async_trait::async_trait;
use http::Request;
use lopdf::{Document, dictionary};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::sync::RwLock;
use vitrine_core::Vitrine;
use vitrine_core::serving::PageServer;
use vitrine_core::stage::{
    CpuTime, Paper, Picture, Size, Stage, StageError, StageQueue, StageRole,
};
use vitrine_model::failed;

/// This records one page that the stage has loaded.
#[derive(Clone, Default)]
pub struct Load {
    pub html: String,
    /// This is the configuration that the page's bridge was given.
    pub config: Value,
    pub scale: u32,
}

pub struct FakeStage {
    server: Weak<PageServer>,
    queue: Weak<StageQueue>,
    role: StageRole,
    loads: Mutex<Vec<Load>>,
    /// Printing waits for as long as a test holds this.
    pub printer: RwLock<()>,
    /// While it is set, every load fails through no fault of the page's.
    pub is_broken: AtomicBool,
}

impl Load {
    fn directive(&self, name: &str) -> Option<&str> {
        Some(self.html.split_once(&format!("<!--{name}"))?.1.split_once("-->")?.0.trim())
    }

    fn problem(&self, directive: &str, kind: &str) -> Option<Value> {
        let message = self.directive(directive)?;
        Some(json!({ "type": "problem", "kind": kind, "message": message, "frames": [] }))
    }

    fn reports(&self) -> Value {
        let problems = [("throws", "runtime"), ("blank", "blank"), ("logs", "console")];
        let problems = problems.into_iter().filter_map(|(name, kind)| self.problem(name, kind));
        let connection =
            |url| json!({ "type": "resource", "url": url, "role": "connection", "frames": [] });
        problems.chain(self.directive("connects").map(connection)).collect()
    }

    fn drive(&self, order: &Value) -> Value {
        let step = &order["step"];
        let throw = |message: String| json!({ "type": "problem", "kind": "runtime", "message": message, "frames": [] });
        let clicked = step["click"]
            .as_str()
            .filter(|name| name.ends_with('!'))
            .map(|name| throw(format!("{name} is broken")));
        let has_data = step.is_null() && self.config["state"]["local"].is_object();
        let reports: Vec<_> = clicked
            .into_iter()
            .chain(self.problem("with-data", "runtime").filter(|_| has_data))
            .collect();
        let action = |name| {
            json!({
                "key": name, "label": name, "look": name, "steps": [{ "click": name }],
                "handler": "", "turn": "click", "repeats": 1, "optional": false,
            })
        };
        let actions: Vec<_> =
            self.directive("buttons").unwrap_or_default().split_whitespace().map(action).collect();
        let failure = step["expect"].as_str().filter(|words| {
            !self.html.contains(&format!(">{words}")) && !self.html.ends_with(words)
        });
        json!({ "reports": reports, "actions": actions, "failure": failure })
    }

    /// A part is the text that follows `id=NAME>`, and its selector is `#NAME`.
    fn locate(&self, anchor: &Value) -> Option<Value> {
        let (text, before) = match anchor["exact"].as_str() {
            Some(exact) => (self.html.contains(exact).then_some(exact)?, exact),
            None => {
                let start = format!("id={}>", &anchor["selector"].as_str()?[1..]);
                (self.html.split_once(&start)?.1.split('<').next()?, anchor["quote"].as_str()?)
            }
        };
        let rect = json!({ "x": 20, "y": 20, "width": 100, "height": 30 });
        Some(json!({ "rect": rect, "text": text, "changed": text != before, "digest": text }))
    }
}

impl FakeStage {
    pub fn new(vitrine: &Vitrine, role: StageRole) -> Arc<Self> {
        Arc::new(Self {
            server: Arc::downgrade(&vitrine.server),
            queue: Arc::downgrade(&vitrine.stage_queue),
            role,
            printer: RwLock::default(),
            loads: Mutex::default(),
            is_broken: AtomicBool::default(),
        })
    }

    /// Lists the pages that have been loaded, oldest first.
    pub fn loads(&self) -> Vec<Load> {
        self.loads.lock().clone()
    }

    pub fn last(&self) -> Load {
        self.loads().pop().unwrap_or_default()
    }

    async fn fetch(&self, url: &str) -> String {
        let request = Request::get(url).header("Accept", "text/html").body(Vec::new()).unwrap();
        let showing = self.queue.upgrade().unwrap().showing_on(self.role);
        let answer = self.server.upgrade().unwrap().respond_from(showing, &request).await;
        String::from_utf8(answer.into_body()).unwrap()
    }
}

#[async_trait]
impl Stage for FakeStage {
    async fn load(&self, url: &str, _: Size, scale: u32) -> Result<(), StageError> {
        if self.is_broken.load(Ordering::SeqCst) {
            return Err(failed!("the stage cannot be set up").into());
        }
        let config = url::Url::parse(url).unwrap().join("/.vitrine/config").unwrap();
        let config = self.fetch(config.as_str()).await;
        let config = serde_json::from_str(&config).unwrap();
        let html = self.fetch(url).await;
        self.loads.lock().push(Load { html, config, scale });
        Ok(())
    }

    async fn unload(&self) -> Result<(), StageError> {
        Ok(())
    }

    async fn call(&self, body: &str) -> Result<String, StageError> {
        let page = self.last();
        let Some((_, call)) = body.split_once("await window.__vitrine.stage.") else {
            return Ok("[0, 0]".to_owned());
        };
        let (name, arguments) = call.split_once(")) ?? null").unwrap().0.split_once('(').unwrap();
        let traits = json!({ "usable": page.directive("buttons").is_some(), "may_be_deck": page.directive("slides").is_some() });
        let answer = match name {
            _ if page.directive("hangs").is_some() => {
                return Err(StageError::Hung(Duration::from_secs(4)));
            }
            _ if page.directive("crashes").is_some() => return Err(StageError::Crashed),
            _ if page.directive("reloads").is_some() => return Err(StageError::Left),
            "examine" => json!({
                "reports": page.reports(),
                "words": page.html,
                "prepared": page.directive("prepares"),
                "traits": if arguments == "true" { traits } else { json!({}) },
            }),
            "examineNarrow" => page.problem("overflows", "layout").into_iter().collect(),
            "prepared" => page.directive("prepares").into(),
            "traits" => traits,
            "drive" => page.drive(&serde_json::from_str(arguments).unwrap()),
            "wordBoxes" => json!([["word", 8, 8, 30, 16]]),
            "outline" => page.html.clone().into(),
            "surveyDeck" => {
                let slides: u32 = page.directive("slides").unwrap().parse().unwrap();
                json!({ "deck": { "slides": slides, "width": 320, "height": 180, "route": "" } })
            }
            "showSlide" => json!({}),
            "printSlide" => json!({ "width": 320, "height": 180 }),
            "locate" => {
                let anchors: Vec<Value> = serde_json::from_str(arguments).unwrap();
                anchors.iter().map(|anchor| page.locate(anchor)).collect()
            }
            "paper" => json!({ "size": "", "margins": [null, null, null, null] }),
            "unroll" => {
                json!({ "height": page.directive("height").map_or(800, |rows| rows.parse().unwrap()), "tints": [] })
            }
            _ => Value::Null,
        };
        Ok(answer.to_string())
    }

    async fn resize(&self, _: Size) -> Result<(), StageError> {
        Ok(())
    }

    fn draws_past_viewport(&self) -> bool {
        true
    }

    async fn snapshot(&self, size: Size) -> Result<Picture, StageError> {
        let size = size.times(self.last().scale);
        Ok(Picture::new(size, vec![0xff; (size.width * size.height * 4) as usize]))
    }

    async fn paper(&self) -> Result<Paper, StageError> {
        Ok(Paper::A4)
    }

    /// Prints one empty sheet, whose box is in millimetres.
    async fn print(&self, paper: Paper) -> Result<Vec<u8>, StageError> {
        let _printer = self.printer.read().await;
        let (mut pdf, mut file) = (Document::with_version("1.5"), Vec::new());
        let (tree, size) = (pdf.new_object_id(), [0, 0, paper.width as i64, paper.height as i64]);
        let sheet = dictionary! { "Type" => "Page", "Parent" => tree, "MediaBox" => size.map(Into::into).to_vec() };
        let sheets = vec![pdf.add_object(sheet).into()];
        pdf.set_object(tree, dictionary! { "Type" => "Pages", "Kids" => sheets, "Count" => 1 });
        let root = pdf.add_object(dictionary! { "Type" => "Catalog", "Pages" => tree });
        pdf.trailer.set("Root", root);
        pdf.save_to(&mut file).unwrap();
        Ok(file)
    }

    fn cpu_time(&self) -> Option<CpuTime> {
        None
    }

    async fn terminate(&self) {}
}
