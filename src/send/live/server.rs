//! Listens on loopback, and gives each connection a thread. Only one of them can be the game.

use std::io::{self, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::http::{self, Post};
use super::hub::{GameId, Peer, SharedHub};
use super::protocol::read_line;
use crate::base::disk;

pub const MOST_CONNECTIONS: usize = 32;
/// For a greeting, or for a whole HTTP request. A game greets on the frame after it connects.
const PATIENCE: Duration = Duration::from_secs(5);
/// A write waits only for a game that has long stopped reading.
const WRITE_PATIENCE: Duration = Duration::from_millis(20);

#[derive(Debug, thiserror::Error)]
pub enum ListenError {
    #[error(
        "port {0} is in use, perhaps by another hangtime; close that, or move the probe with `hangtime attach --port N`"
    )]
    InUse(u16),
    #[error("cannot listen on port {}: {}", .0, disk::reason(.1))]
    Other(u16, io::Error),
}

/// Frees its port when dropped.
pub struct Server {
    address: SocketAddr,
    is_closed: Arc<AtomicBool>,
    acceptor: Option<JoinHandle<()>>,
}

impl Server {
    /// Port 0 takes any that is free.
    pub fn start(port: u16, hub: SharedHub) -> Result<Self, ListenError> {
        let explain = |error: io::Error| match error.kind() {
            io::ErrorKind::AddrInUse => ListenError::InUse(port),
            _ => ListenError::Other(port, error),
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(explain)?;
        let address = listener.local_addr().map_err(explain)?;
        let is_closed = Arc::new(AtomicBool::new(false));
        let seen_closed = Arc::clone(&is_closed);
        let acceptor = thread::spawn(move || accept(&listener, &hub, &seen_closed));
        Ok(Self { address, is_closed, acceptor: Some(acceptor) })
    }

    pub fn port(&self) -> u16 {
        self.address.port()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.is_closed.store(true, Ordering::Relaxed);
        // Only a connection wakes a thread that waits for one.
        if TcpStream::connect_timeout(&self.address, PATIENCE).is_ok() {
            let _ = self.acceptor.take().map(JoinHandle::join);
        }
    }
}

fn accept(listener: &TcpListener, hub: &SharedHub, is_closed: &AtomicBool) {
    let mut open: Vec<(JoinHandle<()>, Arc<TcpStream>)> = Vec::new();
    for stream in listener.incoming().take_while(|_| !is_closed.load(Ordering::Relaxed)).flatten() {
        open.retain(|(thread, _)| !thread.is_finished());
        if open.len() < MOST_CONNECTIONS {
            let (hub, stream) = (hub.clone(), Arc::new(stream));
            let own = Arc::clone(&stream);
            let serving = thread::Builder::new().spawn(move || {
                // Whatever went wrong, the cure is to hang up.
                let _ = serve(&own, &hub);
                let _ = own.shutdown(Shutdown::Both);
            });
            open.extend(serving.ok().map(|thread| (thread, stream)));
        }
    }
    open.iter().for_each(|(_, stream)| drop(stream.shutdown(Shutdown::Both)));
}

/// A socket whose reads must all be over by a deadline, so that a trickle cannot hold it open.
struct Timed<'a> {
    stream: &'a TcpStream,
    deadline: Option<Instant>,
}

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        // A timeout of zero is itself an error, which is the answer wanted.
        self.stream.set_read_timeout(left)?;
        self.stream.read(buffer)
    }
}

type Reader<'a> = BufReader<Timed<'a>>;

struct Socket(TcpStream);

impl Peer for Socket {
    fn send(&mut self, text: &str) -> io::Result<()> {
        self.0.write_all(text.as_bytes())
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        let _ = self.0.shutdown(Shutdown::Both);
    }
}

fn serve(mut stream: &TcpStream, hub: &SharedHub) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(WRITE_PATIENCE))?;
    let mut reader = BufReader::new(Timed { stream, deadline: None });
    loop {
        reader.get_mut().deadline = Some(Instant::now() + PATIENCE);
        let Some(first) = read_line(&mut reader)? else { return Ok(()) };
        if !http::is_request(&first) {
            return serve_game(&first, &mut reader, hub);
        }
        match http::read(&first, &mut reader)? {
            Err(code) => return stream.write_all(http::response(code, None).as_bytes()),
            Ok(post) if post.path == "/probe" => {
                stream.write_all(http::stream(post.origin.as_deref()).as_bytes())?;
                return serve_game(&post.body, &mut reader, hub);
            }
            Ok(post) => {
                let code = take_post(&post, hub);
                stream.write_all(http::response(code, post.origin.as_deref()).as_bytes())?;
            }
        }
    }
}

/// Lasts for as long as the game is connected. A browser's lines come in other requests.
fn serve_game(greeting: &str, reader: &mut Reader, hub: &SharedHub) -> io::Result<()> {
    let mut peer = Socket(reader.get_ref().stream.try_clone()?);
    let id = {
        let mut hub = hub.lock();
        match hub.refusal(greeting) {
            Some(reason) => return peer.send(&format!("refused {reason}\n")),
            None => hub.connect(greeting, Box::new(peer))?,
        }
    };
    reader.get_mut().deadline = None;
    let mut listen = || {
        while let Some(line) = read_line(reader)? {
            hub.lock().hear(id, &line)?;
        }
        io::Result::Ok(())
    };
    let ending = listen();
    hub.lock().disconnect(id, ending.as_ref().err());
    ending
}

fn take_post(Post { path, body, .. }: &Post, hub: &SharedHub) -> http::Code {
    let game = path.strip_prefix("/probe/").and_then(|id| id.parse::<GameId>().ok());
    let taken = match game {
        Some(id) => body.lines().try_for_each(|line| hub.lock().hear(id, line)),
        None if path == "/" => hub.lock().post(body),
        None => return "404 Not Found",
    };
    match taken.map_err(|error| error.kind()) {
        Ok(()) => "200 OK",
        Err(io::ErrorKind::InvalidData) => "400 Bad Request",
        Err(_) => "409 Conflict",
    }
}
