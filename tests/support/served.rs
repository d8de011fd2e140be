//! `baton serve` as a process on loopback, and those who call it.

use std::net::TcpStream;

use reqwest::blocking::{Client, RequestBuilder, Response};
use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use super::{Home, Process, free_port, http_client, items, patience, wait_until};

pub struct Served {
    /// With the master key.
    pub home: Home,
    pub url: String,
    pub port: u16,
    pub process: Process,
    flags: Vec<String>,
}

impl Served {
    pub const MASTER_KEY: &str = "bWFzdGVyLWtleS1vZi10aGUtdGVzdHMtMzItYnl0ZXM=";

    pub fn password_of(user: &str) -> String {
        format!("password of {user}")
    }

    /// With the users `admin`, `engineer` and `support`, each in that role.
    pub fn start(home: Home, flags: &[&str]) -> Self {
        Self::start_at(free_port(), home, flags)
    }

    pub fn start_at(port: u16, home: Home, flags: &[&str]) -> Self {
        let home = home.env("BATON_MASTER_KEY", Self::MASTER_KEY);
        home.baton_with_input(&["user", "add", "admin"], &Self::password_of("admin")).ok();
        let as_admin = home.clone().env("BATON_PASSWORD", Self::password_of("admin"));
        for role in ["engineer", "support"] {
            let line = ["user", "add", role, "--role", role, "--user", "admin"];
            as_admin.baton_with_input(&line, &Self::password_of(role)).ok();
        }
        Self::launch(port, home, flags)
    }

    /// On a data folder that has its users.
    pub fn launch(port: u16, home: Home, flags: &[&str]) -> Self {
        let listen = format!("127.0.0.1:{port}");
        let mut process = home.spawn(&[&["serve", "--listen", &listen], flags].concat());
        wait_until("the server", || {
            assert!(process.0.try_wait().unwrap().is_none(), "{}", home.read("background.log"));
            TcpStream::connect(&listen).is_ok()
        });
        let flags = flags.iter().map(ToString::to_string).collect();
        Self { home, url: format!("http://{listen}"), port, process, flags }
    }

    pub fn stop(&mut self) {
        self.process.signal("TERM");
        assert_eq!(self.process.wait(), Some(0), "{}", self.home.read("background.log"));
    }

    pub fn start_again(&mut self) {
        *self = Self::launch(self.port, self.home.clone(), &Vec::from_iter(self.flags.iter().map(String::as_str)));
    }

    /// With no token.
    pub fn stranger(&self) -> Caller {
        self.holder("")
    }

    pub fn holder(&self, token: &str) -> Caller {
        Caller { url: self.url.clone(), token: token.into(), client: http_client() }
    }

    pub fn try_login(&self, user: &str, password: &str) -> (u16, Value) {
        Caller::read(self.stranger().post("/api/login").json(&json!({"user": user, "password": password})))
    }

    #[track_caller]
    pub fn login(&self, user: &str) -> Caller {
        let (_, answer) = self.try_login(user, &Self::password_of(user));
        self.holder(answer["token"].as_str().unwrap_or_else(|| panic!("{answer}")))
    }
}

pub struct Caller {
    url: String,
    pub token: String,
    client: Client,
}

impl Caller {
    fn signed(&self, request: RequestBuilder) -> RequestBuilder {
        if self.token.is_empty() { request } else { request.bearer_auth(&self.token) }
    }

    pub fn post(&self, route: &str) -> RequestBuilder {
        self.signed(self.client.post(format!("{}{route}", self.url)))
    }

    pub fn fetch(&self, route: &str) -> Response {
        self.signed(self.client.get(format!("{}{route}", self.url))).send().unwrap()
    }

    /// The status and the body. Every error must have a kind and a message.
    #[track_caller]
    pub fn read(request: RequestBuilder) -> (u16, Value) {
        let response = request.send().unwrap();
        let (status, body): (u16, Value) = (response.status().as_u16(), response.json().unwrap());
        assert!(status < 300 || body["kind"].is_string() && body["message"].is_string(), "{status}: {body}");
        (status, body)
    }

    #[track_caller]
    pub fn try_call(&self, name: &str, input: Value) -> (u16, Value) {
        Self::read(self.post(&format!("/api/call/{name}")).json(&input))
    }

    #[track_caller]
    pub fn call(&self, name: &str, input: Value) -> Value {
        let (status, output) = self.try_call(name, input);
        assert_eq!(status, 200, "{name}: {output}");
        output
    }

    #[track_caller]
    pub fn get(&self, name: &str) -> Value {
        self.call(name, Value::Null)
    }

    pub fn status(&self, name: &str, input: Value) -> u16 {
        self.try_call(name, input).0
    }

    pub fn id(&self) -> Value {
        self.get("session.get")["user"]["id"].clone()
    }

    /// Returns its handle.
    pub fn upload(&self, name: &str, contents: &str) -> Value {
        Self::read(self.post("/api/files").query(&[("name", name)]).body(contents.to_owned())).1["handle"].clone()
    }

    /// Hands a ticket in, and returns its id once it is triaged.
    #[track_caller]
    pub fn submit(&self, ticket: Value) -> Value {
        let (status, answer) = Self::read(self.post("/api/tickets").json(&ticket));
        assert_eq!(status, 202, "{answer}");
        wait_until("triage", || !self.ticket_line(&answer["id"])["decided_by"].is_null());
        answer["id"].clone()
    }

    pub fn ticket_line(&self, id: &Value) -> Value {
        self.fetch(&format!("/api/tickets/{}", id.as_str().unwrap())).json().unwrap()
    }

    pub fn tickets(&self) -> Vec<Value> {
        items(&self.call("tickets.list", json!({"view": {"name": "all"}, "limit": 500})))
    }

    /// The error is the status of a refusal.
    pub fn try_socket(&self) -> Result<Socket, u16> {
        let mut request = format!("{}/api/socket", self.url.replace("http", "ws")).into_client_request().unwrap();
        request.headers_mut().insert("authorization", format!("Bearer {}", self.token).parse().unwrap());
        let stream = TcpStream::connect(self.url.trim_start_matches("http://")).unwrap();
        stream.set_read_timeout(Some(patience())).unwrap();
        match tungstenite::client(request, stream) {
            Ok((socket, _)) => Ok(Socket(socket)),
            Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(refusal))) => {
                Err(refusal.status().into())
            }
            Err(other) => panic!("{other}"),
        }
    }

    /// One whose first notice has come.
    pub fn socket(&self) -> Socket {
        let mut socket = self.try_socket().unwrap();
        assert_eq!(socket.next(), Some(json!({"type": "missed"})));
        socket
    }
}

pub struct Socket(pub WebSocket<TcpStream>);

impl Socket {
    /// `None` once the server has closed it.
    fn next(&mut self) -> Option<Value> {
        loop {
            match self.0.read() {
                Ok(Message::Text(text)) => return Some(serde_json::from_str(&text).unwrap()),
                Ok(Message::Close(_)) | Err(_) => return None,
                Ok(_) => {}
            }
        }
    }

    /// All the notices up to the one that names this topic.
    #[track_caller]
    pub fn until_changed(&mut self, topic: &str) -> Vec<Value> {
        let mut heard = Vec::new();
        wait_until(topic, || {
            heard.push(self.next().expect("the socket was closed"));
            heard.last().unwrap()["topics"].as_array().is_some_and(|topics| topics.contains(&json!(topic)))
        });
        heard
    }

    #[track_caller]
    pub fn wait_until_closed(&mut self) {
        wait_until("the socket to close", || self.next().is_none());
    }
}
