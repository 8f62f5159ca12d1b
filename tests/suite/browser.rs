//! Just enough WebDriver to use the preview page in headless Chromium.

use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

/// Stopped when dropped.
pub struct Service {
    child: Child,
    pub port: u16,
}

impl Service {
    /// Starts a server, and reads its port from after `marker` in its output.
    pub fn start(command: &mut Command, marker: &str) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let port = lines.find_map(|line| line.split_once(marker)?.1.trim_end_matches(['.', '/']).parse().ok()).unwrap();
        Self { child, port }
    }

    /// The status and the body.
    pub fn request(&self, line: &str, host: &str, body: &str) -> (u16, String) {
        let mut stream = BufReader::new(TcpStream::connect(("127.0.0.1", self.port)).unwrap());
        write!(
            stream.get_mut(),
            "{line} HTTP/1.1\r\nHost: {host}\r\nTE: identity\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        let head: Vec<String> =
            stream.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        let length = head
            .iter()
            .find_map(|line| line.to_lowercase().strip_prefix("content-length:")?.trim().parse().ok())
            .unwrap_or(0);
        let mut body = String::new();
        stream.take(length).read_to_string(&mut body).unwrap();
        (head[0][9..12].parse().unwrap(), body)
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

pub struct Browser {
    driver: Service,
    path: String,
}

impl Browser {
    pub fn open(url: &str) -> Self {
        let driver = Service::start(Command::new("chromedriver").arg("--port=0"), "successfully on port ");
        let mut flags = vec![
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
        ];
        // Chromium will not start as root with its sandbox on.
        if Command::new("id").arg("-u").output().is_ok_and(|output| output.stdout == b"0\n") {
            flags.push("--no-sandbox");
        }
        let mut browser = Self { driver, path: "/session".into() };
        let started =
            browser.post("", json!({"capabilities": {"alwaysMatch": {"goog:chromeOptions": {"args": flags}}}}));
        browser.path += &format!("/{}", started["sessionId"].as_str().unwrap());
        browser.post("/url", json!({ "url": url }));
        browser
    }

    #[track_caller]
    fn post(&self, path: &str, body: Value) -> Value {
        let (status, answer) =
            self.driver.request(&format!("POST {}{path}", self.path), "localhost", &body.to_string());
        assert_eq!(status, 200, "{answer}");
        serde_json::from_str::<Value>(&answer).unwrap()["value"].take()
    }

    pub fn click(&self, selector: &str) {
        let found = self.post("/element", json!({"using": "css selector", "value": selector}));
        let id = found.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.post(&format!("/element/{id}/click"), json!({}));
    }

    /// Waits until a JavaScript expression is truthy, and returns it. `$` finds an element.
    #[track_caller]
    pub fn until(&self, expression: &str) -> Value {
        let script = format!(
            "const $ = (s) => document.querySelector(s); for (;;) {{ const v = {expression}; if (v) return v; await new Promise((r) => setTimeout(r, 10)); }}"
        );
        self.post("/execute/sync", json!({"script": script, "args": []}))
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.driver.request(&format!("DELETE {}", self.path), "localhost", "");
    }
}
