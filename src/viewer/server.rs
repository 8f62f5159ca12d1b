//! Serves the page and its sprites to this computer, and nothing else to anyone.

use super::{Preview, live, page};
use crate::error::{Problem, Result, Severity};
use crate::job::{Workshop, discover};
use serde_json::json;
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use tiny_http::{Header, Method, Request, Response};

/// How long a request for news waits for some.
const PATIENCE: Duration = Duration::from_secs(20);

/// The newest of each object, with the version that it came in.
#[derive(Default, Clone)]
struct Slot {
    name: String,
    preview: Option<(u64, Arc<String>)>,
    problems: (u64, serde_json::Value),
    /// What the page last said that it shows.
    choices: Option<Vec<usize>>,
}

/// What the watcher posts and pages read.
pub(super) struct Board {
    /// The version, and the objects.
    state: Mutex<(u64, Vec<Slot>)>,
    changed: Condvar,
}

impl Board {
    fn lock(&self) -> MutexGuard<'_, (u64, Vec<Slot>)> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn post(&self, index: usize, change: impl FnOnce(&mut Slot, u64)) {
        let (version, slots) = &mut *self.lock();
        *version += 1;
        change(&mut slots[index], *version);
        self.changed.notify_all();
    }

    pub fn show(&self, index: usize, preview: &Preview) {
        let json = Arc::new(preview.to_json());
        self.post(index, |slot, version| slot.preview = Some((version, json)));
    }

    /// The last good picture stays.
    pub fn report(&self, index: usize, problems: &[Problem]) {
        let listed = problems
            .iter()
            .map(|problem| json!({ "error": problem.severity() == Severity::Error, "text": format!("{problem:#}") }))
            .collect();
        self.post(index, |slot, version| slot.problems = (version, listed));
    }

    pub fn choices(&self, index: usize) -> Option<Vec<usize>> {
        self.lock().1[index].choices.clone()
    }

    /// What has changed since version `known`, as soon as anything has.
    fn news(&self, known: u64) -> String {
        let waited = self.changed.wait_timeout_while(self.lock(), PATIENCE, |state| state.0 == known);
        let (version, slots) = waited.unwrap_or_else(PoisonError::into_inner).0.clone();
        // A page that is ahead has outlived an earlier server.
        let known = if known > version { 0 } else { known };
        let entry = |slot: &Slot| {
            let preview = slot.preview.as_ref().filter(|own| own.0 > known).map_or("null", |own| &own.1);
            format!("[{},{preview},{}]", json!(slot.name), json!((slot.problems.0 > known).then_some(&slot.problems.1)))
        };
        format!("[{version},[{}]]", slots.iter().map(entry).collect::<Vec<_>>().join(","))
    }
}

/// A live preview, bound to a port of the loopback interface.
pub struct Server {
    http: tiny_http::Server,
    port: u16,
}

impl Server {
    /// Port 0 takes any free one.
    pub fn bind(port: u16) -> Result<Self> {
        let http = tiny_http::Server::http(("127.0.0.1", port))
            .map_err(|error| Problem::error(format!("cannot serve on port {port}: {error}")))?;
        Ok(Self { port: http.server_addr().to_ip().map_or(port, |address| address.port()), http })
    }

    /// Where the page is.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Shows the configs that `paths` name or hold, and follows their files until the process ends.
    pub fn run(self, workshop: Workshop, paths: &[PathBuf]) -> ! {
        let configs: Vec<PathBuf> = discover(paths).into_iter().map(|found| found.0).collect();
        let slots = configs.iter().map(|path| Slot { name: path.display().to_string(), ..Slot::default() }).collect();
        let board = Arc::new(Board { state: Mutex::new((0, slots)), changed: Condvar::new() });
        let shared = board.clone();
        std::thread::spawn(move || {
            for request in self.http.incoming_requests() {
                let board = shared.clone();
                std::thread::spawn(move || answer(request, &board));
            }
        });
        live::watch(workshop, configs, &board)
    }
}

fn answer(request: Request, board: &Board) {
    // Another site can point its own name at this computer, but cannot make a browser call it localhost.
    let host = request.headers().iter().find(|header| header.field.equiv("Host")).map(|header| header.value.as_str());
    let is_local = matches!(host.and_then(|host| host.split(':').next()), Some("127.0.0.1" | "localhost"));
    let (path, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
    let numbers: Vec<usize> = query.split(',').take(64).filter_map(|number| number.parse().ok()).collect();
    let (status, kind, body) = match (path, &numbers[..]) {
        _ if !is_local || *request.method() != Method::Get => (403, "text/plain", String::new()),
        ("/", _) => (200, "text/html; charset=utf-8", page::html(None)),
        ("/sprites", &[known]) => (200, "application/json", board.news(known as u64)),
        ("/showing", [index, choices @ ..]) => {
            board.lock().1.iter_mut().skip(*index).take(1).for_each(|slot| slot.choices = Some(choices.into()));
            (204, "text/plain", String::new())
        }
        _ => (404, "text/plain", String::new()),
    };
    let headers = [
        ("Content-Type", kind),
        ("Cache-Control", "no-store"),
        ("X-Content-Type-Options", "nosniff"),
        ("Cross-Origin-Resource-Policy", "same-origin"),
    ];
    let response = headers
        .into_iter()
        .flat_map(|(name, value)| Header::from_bytes(name, value))
        .fold(Response::from_data(body), Response::with_header);
    // A page that was closed is no fault.
    let _ = request.respond(response.with_status_code(status));
}
