//! Reads a browser's request, and refuses any that a page from elsewhere could have made.

use std::io::{self, BufRead, Read};

use super::protocol::{read_line, violation};

const MOST_HEADERS: usize = 64;
/// In bytes. A logger keeps at most half of this for a workbench that is not running yet.
pub const LARGEST_BODY: usize = 2 << 20;

#[derive(Debug, PartialEq)]
pub struct Post {
    pub path: String,
    /// The page that sent it, which is on this machine.
    pub origin: Option<String>,
    pub body: String,
}

/// A response's status line.
pub type Code = &'static str;

pub fn is_request(first_line: &str) -> bool {
    first_line.ends_with(" HTTP/1.1") || first_line.ends_with(" HTTP/1.0")
}

/// A request that is refused is not read to its end.
pub fn read(first_line: &str, reader: &mut impl BufRead) -> io::Result<Result<Post, Code>> {
    let mut head = format!("{first_line}\r\n");
    for _ in 0..=MOST_HEADERS {
        let line = read_line(reader)?.ok_or(io::ErrorKind::UnexpectedEof)?;
        head += &format!("{line}\r\n");
        if line.is_empty() {
            break;
        }
    }
    let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    if !request.parse(head.as_bytes()).is_ok_and(|status| status.is_complete()) {
        return Ok(Err("400 Bad Request"));
    }
    let all = |name: &'static str| {
        let named =
            request.headers.iter().filter(move |header| header.name.eq_ignore_ascii_case(name));
        named.map(|header| String::from_utf8_lossy(header.value).into_owned())
    };
    let is_own_page = |origin: String| {
        let host = origin.strip_prefix("http://").or(origin.strip_prefix("https://"));
        host.is_some_and(is_loopback)
    };
    // A page from elsewhere gives itself away by its Origin, or by the Host that it made resolve here.
    if all("host").count() != 1
        || !all("host").all(|host| is_loopback(&host))
        || !all("origin").all(is_own_page)
    {
        return Ok(Err("403 Forbidden"));
    }
    let length = match all("content-length").next().and_then(|length| length.parse().ok()) {
        _ if request.method != Some("POST") => return Ok(Err("405 Method Not Allowed")),
        None => return Ok(Err("411 Length Required")),
        Some(length) if length > LARGEST_BODY => return Ok(Err("413 Content Too Large")),
        Some(length) => length,
    };
    let mut body = String::new();
    if reader.take(length as u64).read_to_string(&mut body)? < length {
        return Err(violation("cut its request short".to_owned()));
    }
    let path = request.path.unwrap_or_default().to_owned();
    Ok(Ok(Post { path, origin: all("origin").next(), body }))
}

/// Any port will do, since a tunnel or a development server has its own.
fn is_loopback(host_and_port: &str) -> bool {
    let is_port = |(_, port): &(&str, &str)| port.parse::<u16>().is_ok();
    let host =
        host_and_port.rsplit_once(':').filter(is_port).map_or(host_and_port, |parts| parts.0);
    ["127.0.0.1", "[::1]", "localhost"].iter().any(|own| own.eq_ignore_ascii_case(host))
}

/// A response with no body.
pub fn response(code: Code, origin: Option<&str>) -> String {
    format!("{}Content-Length: 0\r\n\r\n", head(code, origin))
}

/// The start of a response that lasts until the connection closes.
pub fn stream(origin: Option<&str>) -> String {
    // A browser holds back the start of any text whose type it might guess.
    let kind = "Content-Type: text/plain\r\nX-Content-Type-Options: nosniff";
    format!("{}{kind}\r\nConnection: close\r\n\r\n", head("200 OK", origin))
}

fn head(code: Code, origin: Option<&str>) -> String {
    let allowed = origin.map(|origin| format!("Access-Control-Allow-Origin: {origin}\r\n"));
    format!("HTTP/1.1 {code}\r\n{}", allowed.unwrap_or_default())
}
