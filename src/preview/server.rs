//! Serves the page and its sprites to this computer, and nothing else to anyone.

use super::board::Board;
use super::page::live_page;
use super::watch::{Subject, watch};
use crate::build::{Workshop, label};
use crate::error::{Problem, Result, system_cause};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use tiny_http::{Header, Method, Request, Response};

/// No layout has more controls than this.
const MOST_NUMBERS: usize = 64;

/// A live preview, bound to a port of the loopback interface.
pub struct Server {
    http: tiny_http::Server,
    port: u16,
}

impl Server {
    /// Port 0 takes any free one.
    pub fn bind(port: u16) -> Result<Self> {
        let refused = |cause: String| {
            Problem::error(format!("cannot serve on port {port}: {cause}")).with_fix("choose another `--port`")
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| refused(system_cause(&error)))?;
        let port = listener.local_addr().map_or(port, |address| address.port());
        let http = tiny_http::Server::from_listener(listener, None).map_err(|_| refused("it closed at once".into()))?;
        Ok(Self { http, port })
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Shows `configs`, and follows their files until the process ends.
    pub fn run(self, workshop: Workshop, configs: Vec<Subject>) -> ! {
        let board =
            Arc::new(Board::new(configs.iter().map(|subject| label(&subject.path, subject.variant.as_deref()))));
        let served = board.clone();
        std::thread::spawn(move || {
            for request in self.http.incoming_requests() {
                let board = served.clone();
                std::thread::spawn(move || respond(request, &board));
            }
        });
        watch(workshop, configs, &board)
    }
}

struct Answer {
    status: u16,
    content_type: &'static str,
    body: String,
}

impl Answer {
    fn empty(status: u16) -> Self {
        Self { status, content_type: "text/plain", body: String::new() }
    }
}

fn answer(request: &Request, board: &Board) -> Answer {
    // Another site can point its own name at this computer, but cannot make a browser call it localhost.
    let host = request.headers().iter().find(|header| header.field.equiv("Host")).map(|header| header.value.as_str());
    let is_local = matches!(host.and_then(|host| host.split(':').next()), Some("127.0.0.1" | "localhost"));
    if !is_local || *request.method() != Method::Get {
        return Answer::empty(403);
    }
    let (path, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
    let numbers: Vec<usize> = query.split(',').take(MOST_NUMBERS).filter_map(|number| number.parse().ok()).collect();
    match (path, &numbers[..]) {
        ("/", _) => Answer { status: 200, content_type: "text/html; charset=utf-8", body: live_page() },
        ("/sprites", &[known]) => {
            Answer { status: 200, content_type: "application/json", body: board.news(known as u64) }
        }
        ("/showing", [index, choices @ ..]) => {
            board.set_choices(*index, choices);
            Answer::empty(204)
        }
        _ => Answer::empty(404),
    }
}

fn respond(request: Request, board: &Board) {
    let Answer { status, content_type, body } = answer(&request, board);
    let mut response = Response::from_data(body).with_status_code(status);
    let headers = [
        ("Content-Type", content_type),
        ("Cache-Control", "no-store"),
        ("X-Content-Type-Options", "nosniff"),
        ("Cross-Origin-Resource-Policy", "same-origin"),
    ];
    for (name, value) in headers {
        response.add_header(Header::from_bytes(name, value).expect("these are ASCII"));
    }
    // A page that was closed is no fault.
    let _ = request.respond(response);
}
