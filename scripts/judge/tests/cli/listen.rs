//! Problems from Competitive Companion, and requests from anything else.

use crate::sandbox::{Running, Sandbox};
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

const EXTENSION: &str = "Origin: chrome-extension://abc\r\nContent-Type: application/json\r\n";

struct Listener {
    running: Running,
    port: u16,
}

impl Listener {
    fn start(sandbox: &Sandbox) -> Self {
        let running = Running::start(sandbox.command(&["listen", "--port", "0"]));
        let line = running.await_line("listening");
        Self { port: line.split([' ', ';']).find_map(|word| word.parse().ok()).unwrap(), running }
    }

    /// The status code of the reply.
    fn send(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        reply[9..12].into()
    }

    fn post(&self, headers: &str, body: &str) -> String {
        self.send(&format!(
            "POST / HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n{body}",
            body.len()
        ))
    }

    fn import(&self, title: &str, url: &str, expected: &str) {
        self.import_with(title, url, json!({}), expected);
    }

    fn import_with(&self, title: &str, url: &str, fields: Value, expected: &str) {
        let mut problem = problem(title, url);
        problem.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        assert_eq!(self.post(EXTENSION, &problem.to_string()), "200");
        self.running.await_line(expected);
    }
}

fn problem(title: &str, url: &str) -> Value {
    let tests = json!([{ "input": "2\r\n1 2", "output": "3\n" }]);
    json!({ "name": title, "url": url, "memoryLimit": 128, "timeLimit": 1500, "tests": tests, "input": { "type": "stdin" } })
}

#[test]
fn problems_are_named_by_their_address_and_titles_stay_text() {
    let sandbox = Sandbox::new();
    let listener = Listener::start(&sandbox);
    listener.import("두 수의 합", "https://www.acmicpc.net/problem/1000", "boj_1000/src/main.rs");
    listener.import("A. Sum", "https://codeforces.com/contest/954/problem/G", "cf_954_g/src");
    for (title, name) in [("A. Sum", "cf_1_a/src"), ("B. Sum", "cf_1_b/src")] {
        listener.import(title, "https://codeforces.com/contest/1/problems", name);
    }
    for (title, name) in [("One", "x_all/src"), ("Two", "x_all_2/src"), ("Two", "x_all_2 is here")]
    {
        listener.import_with(title, "https://x.example/all", json!({"batch": {"id": "1"}}), name);
    }
    let title = "\"]\nfn x() {} */ ../ \u{202e}\x1b[2J\r";
    listener.import(title, "https://1.example/../문제?id=\"7\"\n", "p1_7/src");
    listener.import("Another", "https://1.example/../질문?id=\"7\"\n", "p1_7_2/src");
    let files = json!({
        "input": {"type": "file", "fileName": "a.in"},
        "output": {"type": "file", "fileName": "a.out"},
        "tests": [{"input": "1", "output": "0.500000"}],
    });
    listener.import_with(
        "A",
        "http://usaco.org/index.php?page=viewproblem2&cpid=840",
        files,
        "usaco_840/src",
    );
    listener.import_with("A", "http://boj.kr/2", json!({"interactive": true}), "A, interactive");
    for (file, part) in [
        ("boj_1000/Cargo.toml", "time-limit-ms = 1500\nmemory-limit-mb = 128\n"),
        ("testdata/boj_1000/sample-1.in", "2\n1 2\n"),
        (
            "usaco_840/Cargo.toml",
            "input-file = \"a.in\"\noutput-file = \"a.out\"\ntolerance = 1e-6",
        ),
        ("boj_2/Cargo.toml", "interactor = \"boj_2_interactor\""),
        ("boj_2/src/main.rs", "input_interactive!"),
    ] {
        assert!(sandbox.read(file).contains(part), "{file}");
    }
    assert!(!sandbox.path("testdata/boj_2/sample-1.in").exists());
    // Each kind of program compiles and runs as it was written. Its other crates take long to build.
    for manifest in ["p1_7/Cargo.toml", "usaco_840/Cargo.toml", "boj_2/Cargo.toml"] {
        let text =
            sandbox.read(manifest).replace("\"derive\"", "").replace("itertools", "# itertools");
        sandbox.write(manifest, text);
    }
    sandbox.judge(&["check", "p1_7", "usaco_840"]).expect(1, &["2 WA"]);
    sandbox.judge(&["run", "boj_2"]).expect(0, &[]);

    sandbox.write("cf_954_g/src/main.rs", "// mine");
    sandbox.write("testdata/cf_954_g/sample-1.out", "mine");
    let before = sandbox.files();
    listener.import(
        "Again",
        "https://codeforces.com/problemset/problem/954/G",
        "cf_954_g is here already",
    );
    assert!(sandbox.files() == before);
}

#[test]
fn only_an_extension_s_problem_is_taken() {
    let sandbox = Sandbox::new();
    let (listener, before) = (Listener::start(&sandbox), sandbox.files());
    let body = problem("A", "https://acmicpc.net/problem/1").to_string();
    // A connection that says nothing holds up no other.
    let _idle = TcpStream::connect(("127.0.0.1", listener.port)).unwrap();
    for (headers, status) in [
        ("Origin: https://page.example\r\nContent-Type: application/json\r\n", "403"),
        ("Origin: null\r\nContent-Type: application/json\r\n", "403"),
        ("Content-Type: text/plain\r\n", "415"),
        ("Content-Type: application/x-www-form-urlencoded\r\n", "415"),
    ] {
        assert_eq!(listener.post(headers, &body), status);
    }
    assert_eq!(listener.post(EXTENSION, "{\"name\": 1}"), "400");
    assert_eq!(
        listener
            .send(&format!("POST / HTTP/1.1\r\n{EXTENSION}Content-Length: 99999999999\r\n\r\n")),
        "413"
    );
    assert_eq!(listener.send("OPTIONS / HTTP/1.1\r\nOrigin: moz-extension://abc\r\n\r\n"), "200");
    listener.import("A", "file:///etc", "expected an address");
    assert!(sandbox.files() == before);
}

#[test]
fn a_port_that_is_taken_on_either_address_is_reported() {
    // Not every machine has IPv6.
    let taken = [TcpListener::bind("127.0.0.1:0").ok(), TcpListener::bind("[::1]:0").ok()];
    for other in taken.iter().flatten() {
        let address = other.local_addr().unwrap();
        Sandbox::new()
            .judge(&["listen", "--port", &address.port().to_string()])
            .expect(2, &[&format!("cannot listen on {address}")]);
    }
}
