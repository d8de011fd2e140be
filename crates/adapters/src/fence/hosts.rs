//! The rule: a public address may be reached, and any other only where the operator listed it.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::str::FromStr;
use std::sync::LazyLock;

use baton_engine::fault::Fault;
use ipnet::IpNet;
use reqwest::Url;

/// From IANA's registries of special addresses. Outside 2000::/3, no IPv6 address is public at all.
const NOT_PUBLIC: &str = "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 \
    192.168.0.0/16 198.18.0.0/15 224.0.0.0/3 ::/3 4000::/2 8000::/1 2001::/32 2002::/16";

/// One `--allow-host`.
#[derive(Clone, Debug)]
pub struct ListedHost {
    host: String,
    /// Every port when absent.
    port: Option<u16>,
}

impl FromStr for ListedHost {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        if let Ok(address) = text.parse::<IpAddr>() {
            return Ok(Self { host: address.to_string(), port: None });
        }
        // A scheme without a default port, which would be dropped.
        let url = Url::parse(&format!("host://{text}")).ok().filter(|_| !text.contains(['/', '@', '?', '#', '*']));
        let listed = url.and_then(|url| Some(Self { host: bare(url.host_str()?).to_lowercase(), port: url.port() }));
        listed.ok_or_else(|| Fault::HostSpelling { text: text.into() })
    }
}

impl fmt::Display for ListedHost {
    fn fmt(&self, text: &mut fmt::Formatter) -> fmt::Result {
        match self.port {
            None => write!(text, "{}", self.host),
            Some(port) if self.host.contains(':') => write!(text, "[{}]:{port}", self.host),
            Some(port) => write!(text, "{}:{port}", self.host),
        }
    }
}

fn bare(host: &str) -> &str {
    host.trim_matches(['[', ']'])
}

#[derive(Default)]
pub struct Hosts(pub Vec<ListedHost>);

impl Hosts {
    /// Whether `name`, which has resolved to `address`, may be reached there.
    pub fn allow(&self, name: &str, address: SocketAddr) -> bool {
        let ip = address.ip().to_canonical();
        is_public(ip) || self.list(name, address.port()) || self.list(&ip.to_string(), address.port())
    }

    pub(crate) fn list(&self, host: &str, port: u16) -> bool {
        let is_at = |listed: &ListedHost| listed.port.is_none_or(|listed| listed == port);
        self.0.iter().any(|listed| listed.host.eq_ignore_ascii_case(bare(host)) && is_at(listed))
    }

    pub(crate) fn single_out(&self, port: u16) -> bool {
        self.0.iter().any(|listed| listed.port == Some(port))
    }

    /// Judges an address that is written as numbers, which no resolver gets to see.
    pub(crate) fn check_literal(&self, url: &Url) -> Result<(), Fault> {
        let host = bare(url.host_str().unwrap_or_default());
        let Ok(ip) = host.parse::<IpAddr>() else { return Ok(()) };
        let address = SocketAddr::new(ip, url.port_or_known_default().unwrap_or_default());
        if self.allow(host, address) { Ok(()) } else { Err(Fault::NotListed { host: address.to_string() }) }
    }
}

fn is_public(address: IpAddr) -> bool {
    static RANGES: LazyLock<Vec<IpNet>> =
        LazyLock::new(|| NOT_PUBLIC.split_whitespace().filter_map(|range| range.parse().ok()).collect());
    match address {
        // NAT64 leads to the IPv4 address at its end.
        IpAddr::V6(address) if address.segments().starts_with(&[0x64, 0xff9b, 0, 0, 0, 0]) => {
            is_public(Ipv4Addr::from_bits(address.to_bits() as u32).into())
        }
        _ => !RANGES.iter().any(|range| range.contains(&address)),
    }
}
