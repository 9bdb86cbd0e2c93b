//! Problems from Competitive Companion, and requests from anything else.

use crate::sandbox::{Running, Sandbox};
use serde_json::json;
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
        assert_eq!(self.post(EXTENSION, &problem(title, url)), "200");
        self.running.await_line(expected);
    }
}

fn problem(title: &str, url: &str) -> String {
    let tests = json!([{ "input": "2\r\n1 2", "output": "3\n" }]);
    json!({ "name": title, "url": url, "memoryLimit": 128, "timeLimit": 1500, "tests": tests, "input": { "type": "stdin" } }).to_string()
}

#[test]
fn problems_are_named_by_their_address_and_titles_stay_text() {
    let sandbox = Sandbox::new();
    let listener = Listener::start(&sandbox);
    listener.import("두 수의 합", "https://www.acmicpc.net/problem/1000", "boj_1000/src/main.rs");
    listener.import(
        "두 수의 합",
        "https://atcoder.jp/contests/abc346/tasks/abc346_c?lang=en",
        "abc346_c/src",
    );
    listener.import("A. Football", "https://codeforces.com/contest/954/problem/G", "cf_954_g/src");
    listener.import("A. Football", "https://codeforces.com/problemset/problem/43/A", "cf_43_a/src");
    listener.import(
        "\"]\nfn x() {} */ ../ \u{202e}\x1b[2J\r",
        "https://1.example/../문제?id=\"7\"\n",
        "p1_example",
    );
    listener.import("Another", "https://1.example/../질문?id=\"7\"\n", "p1_example");
    listener.import("A", "https://vjudge.net/contest/7#problem/A", "vjudge_net_7_a/src");
    listener.import("a", "https://vjudge.net/contest/7#problem/a", "vjudge_net_7_a_2/src");
    assert!(
        sandbox
            .read("boj_1000/Cargo.toml")
            .contains("time-limit-ms = 1500\nmemory-limit-mb = 128\n")
    );
    sandbox.judge(&["check"]).expect(0, &["8 cases: 8 AC"]);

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
    let body = problem("A", "https://acmicpc.net/problem/1");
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
