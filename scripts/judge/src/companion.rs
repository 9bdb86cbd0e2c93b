//! The server that the Competitive Companion browser extension sends problems to.

use crate::size::Size;
use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

const MOST_HEAD: Size = Size::kb(64);
const MOST_BODY: Size = Size::mb(16);
const PATIENCE: Duration = Duration::from_secs(5);
const EXTENSIONS: [&str; 2] = ["chrome-extension://", "moz-extension://"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    pub name: String,
    pub url: String,
    pub interactive: Option<bool>,
    /// In MB.
    pub memory_limit: Option<f64>,
    /// In ms.
    pub time_limit: Option<f64>,
    pub tests: Vec<Test>,
    pub input: Option<Stream>,
    pub output: Option<Stream>,
    pub batch: Option<Batch>,
}

/// The problems that one click has sent.
#[derive(Deserialize)]
pub struct Batch {
    pub id: String,
}

#[derive(Deserialize)]
pub struct Test {
    pub input: String,
    pub output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stream {
    pub file_name: Option<String>,
}

/// An HTTP status, and why.
type Refusal = (&'static str, String);

/// Starts listening. Gives the port, and then each problem that arrives or why one was refused.
pub fn listen(port: u16) -> Result<(u16, Receiver<Result<Problem>>)> {
    let in_use = |host: &str| {
        format!(
            "cannot listen on {host}:{port}; if another tool has that port, close it or use --port"
        )
    };
    let first =
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(|| in_use("127.0.0.1"))?;
    let port = first.local_addr()?.port();
    // A browser's `localhost` may be either. Any other error means that there is no IPv6 here.
    let second = match TcpListener::bind((Ipv6Addr::LOCALHOST, port)) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => {
            return Err(error).context(in_use("[::1]"));
        }
        second => second.ok(),
    };
    let (sender, problems) = mpsc::channel();
    for listener in second.into_iter().chain([first]) {
        let sender = sender.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let sender = sender.clone();
                // The extension gives up after 500 ms, so it cannot wait for another connection.
                thread::spawn(move || serve(&stream, &sender));
            }
        });
    }
    Ok((port, problems))
}

fn serve(mut stream: &TcpStream, problems: &Sender<Result<Problem>>) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    let mut reader = BufReader::new(stream);
    let mut head: Vec<u8> = Vec::new();
    while !head.ends_with(b"\r\n\r\n")
        && reader.by_ref().take(MOST_HEAD.0 - head.len() as u64).read_until(b'\n', &mut head)? > 0
    {
    }
    if head.is_empty() {
        return Ok(());
    }
    let mut headers = String::new();
    let status = match receive(&head, &mut reader, &mut headers) {
        Ok(problem) => {
            problem.into_iter().for_each(|problem| drop(problems.send(Ok(problem))));
            "200 OK"
        }
        Err((status, reason)) => {
            drop(problems.send(Err(anyhow!("refused a request: {reason}"))));
            status
        }
    };
    stream.write_all(
        format!("HTTP/1.1 {status}\r\n{headers}Content-Length: 0\r\nConnection: close\r\n\r\n")
            .as_bytes(),
    )?;
    // Closing with unread input would reset the connection, and lose the reply.
    stream.shutdown(Shutdown::Write)?;
    io::copy(&mut reader.take(MOST_BODY.0), &mut io::sink()).map(drop)
}

/// `None` for a browser's question whether it may send. Adds to the reply's `headers`.
fn receive(
    head: &[u8],
    body: &mut BufReader<&TcpStream>,
    headers: &mut String,
) -> Result<Option<Problem>, Refusal> {
    let bad = |reason: String| ("400 Bad Request", reason);
    let mut slots = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut slots);
    if !request.parse(head).is_ok_and(|parsed| parsed.is_complete()) {
        return Err(bad("it is not HTTP".into()));
    }
    let header = |name: &str| {
        request
            .headers
            .iter()
            .find(|header| header.name.eq_ignore_ascii_case(name))
            .map(|header| String::from_utf8_lossy(header.value))
    };
    if let Some(origin) = header("origin") {
        if !EXTENSIONS.iter().any(|scheme| origin.starts_with(scheme)) {
            return Err(("403 Forbidden", "it comes from a web page".into()));
        }
        *headers = format!(
            "Access-Control-Allow-Origin: {origin}\r\n\
             Access-Control-Allow-Headers: content-type\r\n"
        );
    }
    match request.method {
        Some("OPTIONS") => return Ok(None),
        Some("POST") => {}
        _ => return Err(("405 Method Not Allowed", "it is not a POST".into())),
    }
    // A page can send a form's types without asking first, but not this one.
    if !header("content-type").is_some_and(|kind| {
        kind.split(';')
            .next()
            .is_some_and(|kind| kind.trim().eq_ignore_ascii_case("application/json"))
    }) {
        return Err(("415 Unsupported Media Type", "it is not application/json".into()));
    }
    let length = match header("content-length").and_then(|length| length.parse().ok()).map(Size) {
        None => return Err(("411 Length Required", "it has no length".into())),
        Some(length) if length > MOST_BODY => {
            return Err(("413 Content Too Large", format!("it is over {MOST_BODY}")));
        }
        Some(length) => length,
    };
    serde_json::from_reader(body.take(length.0))
        .map(Some)
        .map_err(|error| bad(format!("it is not a problem: {:.200}", error.to_string())))
}
