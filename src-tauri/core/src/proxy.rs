//! The proxy that every webview sits behind. A content security policy does not stop
//! `<link rel=preconnect>`; this does, by passing only hosts that are granted to an open page.

use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use url::{Position, Url};

use crate::network::Host;
use crate::{Result, Vitrine, failed};

const HEAD_BYTES: usize = 64 * 1024;

/// Starts the proxy on a free loopback port, and gives that port.
pub async fn start(vitrine: Arc<Vitrine>) -> Result<u16> {
    let unbound = |error| failed!("the app's proxy cannot listen on loopback: {error}");
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.map_err(unbound)?;
    let port = listener.local_addr().map_err(unbound)?.port();
    tokio::spawn(async move {
        loop {
            if let Ok((client, _)) = listener.accept().await {
                tokio::spawn(relay(client, vitrine.clone()));
            }
        }
    });
    Ok(port)
}

/// What a webview asked for.
struct Errand {
    url: Url,
    /// What to send on first; nothing for a tunnel.
    head: Option<Vec<u8>>,
}

/// A connection leads to one host for its whole life, whatever is sent on it later.
async fn relay(mut client: TcpStream, vitrine: Arc<Vitrine>) -> io::Result<()> {
    let mut received = Vec::new();
    let (errand, head_length) = loop {
        if client.read_buf(&mut received).await? == 0 || received.len() > 2 * HEAD_BYTES {
            return Ok(());
        }
        let mut headers = [httparse::EMPTY_HEADER; 128];
        let mut request = httparse::Request::new(&mut headers);
        if let httparse::Status::Complete(length) =
            request.parse(&received).map_err(io::Error::other)?
        {
            break (errand(&request), length);
        }
    };
    let granted =
        |errand: &Errand| Host::of(&errand.url).is_some_and(|host| vitrine.showings.allow(&host));
    let Some(Errand { url, head }) = errand.filter(granted) else {
        return answer(&mut client, "403 Forbidden").await;
    };
    let port = url.port_or_known_default().unwrap_or_default();
    let address = format!("{}:{port}", url.host_str().unwrap_or_default());
    let Ok(mut server) = TcpStream::connect(address).await else {
        return answer(&mut client, "502 Bad Gateway").await;
    };
    match head {
        Some(head) => server.write_all(&head).await?,
        None => client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await?,
    }
    server.write_all(&received[head_length..]).await?;
    tokio::io::copy_bidirectional(&mut client, &mut server).await.map(drop)
}

fn errand(request: &httparse::Request) -> Option<Errand> {
    let (method, target) = (request.method?, request.path?);
    if method == "CONNECT" {
        return Some(Errand { url: format!("https://{target}").parse().ok()?, head: None });
    }
    let url: Url = target.parse().ok()?;
    let path = &url[Position::BeforePath..Position::AfterQuery];
    let mut head = format!("{method} {path} HTTP/1.1\r\n").into_bytes();
    let mut connection = "close";
    for header in request.headers.iter() {
        match header.name.to_ascii_lowercase().as_str() {
            "connection" | "proxy-connection" | "keep-alive" => continue,
            "upgrade" => connection = "upgrade",
            _ => {}
        }
        head.extend([header.name.as_bytes(), b": ", header.value, b"\r\n"].concat());
    }
    // Kept alive, the connection would be reused for requests to other hosts.
    head.extend(format!("Connection: {connection}\r\n\r\n").bytes());
    Some(Errand { url, head: Some(head) })
}

async fn answer(client: &mut TcpStream, status: &str) -> io::Result<()> {
    let response = format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
    client.write_all(response.as_bytes()).await
}
