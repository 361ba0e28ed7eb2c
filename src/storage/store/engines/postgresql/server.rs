//! From a URL to a connection. No message here repeats any part of the URL, since a slip can put the password anywhere.

use super::failure::{Fault, failure_to_connect};
use crate::base::error::{Error, Result, ensure, error};
use native_tls::{Certificate, Identity, TlsConnector};
use postgres::config::SslMode;
use postgres::{Client, Config, NoTls};
use postgres_native_tls::{MakeTlsConnector, set_postgresql_alpn};
use std::collections::HashMap;
use std::time::Duration;

/// The parameters that are ours to read, as the `postgres` crate knows them only in part.
const TLS_PARAMETERS: [&str; 4] = ["sslmode", "sslrootcert", "sslcert", "sslkey"];

/// The manual states these times.
const CONNECT_WAIT: Duration = Duration::from_secs(10);
const SILENCE: Duration = Duration::from_secs(30);
const PROBE_EVERY: Duration = Duration::from_secs(10);

/// A save must be durable whatever the server's default is. The server must notice a client that has vanished, whose locks
/// would stay. Every statement has an index to use, however stale the statistics are.
const SETTINGS: &str = "
    SET lock_timeout = '4s'; SET default_transaction_isolation = 'read committed'; SET enable_seqscan = off;
    SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3;
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";

pub struct Server {
    config: Config,
    tls: Option<MakeTlsConnector>,
}

impl Server {
    pub fn at(url: &str) -> Result<Self> {
        let (url, tls) = take_tls_parameters(url)?;
        let mut config: Config = url.parse().map_err(|_| malformed())?;
        ensure!(
            !config.get_hosts().is_empty() || !config.get_hostaddrs().is_empty(),
            InvalidArgument,
            "the URL names no host"
        );
        if config.get_connect_timeout().is_none() {
            config.connect_timeout(CONNECT_WAIT);
        }
        if config.get_tcp_user_timeout().is_none() {
            config.tcp_user_timeout(2 * SILENCE);
        }
        if config.get_keepalives_idle() == Config::new().get_keepalives_idle() {
            config.keepalives_idle(SILENCE);
        }
        if config.get_keepalives_interval().is_none() {
            config.keepalives_interval(PROBE_EVERY);
        }
        if config.get_application_name().is_none() {
            config.application_name("tilevault");
        }
        let (mode, tls) = choose_tls(&tls)?;
        config.ssl_mode(mode);
        Ok(Self { config, tls })
    }

    pub fn connect(&self) -> Result<Client> {
        let client = match &self.tls {
            Some(tls) => self.config.connect(tls.clone()),
            None => self.config.connect(NoTls),
        };
        let mut client = client.map_err(failure_to_connect)?;
        client.batch_execute(SETTINGS).map_err(Fault::from)?;
        Ok(client)
    }
}

fn malformed() -> Error {
    error!(
        InvalidArgument,
        "the URL must be like postgres://user:password@host:5432/database?sslmode=verify-full, with known parameters, and \
         with any @ / ? & or % inside a part percent-encoded"
    )
}

type Parameters<'a> = HashMap<&'a str, String>;

fn take_tls_parameters(url: &str) -> Result<(String, Parameters<'_>)> {
    // Otherwise the end of a password could be taken for a host, and be sent to a name server.
    if let Some((credentials, _)) = url.split_once("://").and_then(|(_, rest)| rest.rsplit_once('@'))
        && credentials.contains(['@', '/', '?'])
    {
        return Err(malformed());
    }
    let (start, query) = url.split_once('?').unwrap_or((url, ""));
    let (mut others, mut tls) = (Vec::new(), Parameters::new());
    for parameter in query.split('&').filter(|parameter| !parameter.is_empty()) {
        let (key, value) = parameter.split_once('=').ok_or_else(malformed)?;
        if TLS_PARAMETERS.contains(&key) {
            let value = percent_encoding::percent_decode_str(value).decode_utf8();
            tls.insert(key, value.map_err(|_| malformed())?.into_owned());
        } else if key.contains('%') {
            // An encoded `sslmode` would get past this function, and then be overridden.
            return Err(malformed());
        } else {
            others.push(parameter);
        }
    }
    Ok((format!("{start}?{}", others.join("&")), tls))
}

/// The modes mean what they do for PostgreSQL's own client.
fn choose_tls(given: &Parameters) -> Result<(SslMode, Option<MakeTlsConnector>)> {
    let roots = given.get("sslrootcert").map(String::as_str);
    let (wants_system, has_own_roots) =
        (roots == Some("system"), roots.is_some_and(|roots| roots != "system"));
    let mode =
        given.get("sslmode").map_or(if wants_system { "verify-full" } else { "prefer" }, String::as_str);
    // Anybody can get some certificate from a public authority, so only its name proves anything.
    ensure!(
        !wants_system || mode == "verify-full",
        InvalidArgument,
        "sslrootcert=system needs sslmode=verify-full"
    );
    ensure!(
        has_own_roots || mode != "verify-ca",
        InvalidArgument,
        "sslmode=verify-ca needs a file in sslrootcert"
    );
    let ssl_mode = match mode {
        "disable" => return Ok((SslMode::Disable, None)),
        "allow" | "prefer" => SslMode::Prefer,
        "require" | "verify-ca" | "verify-full" => SslMode::Require,
        _ => {
            return Err(error!(
                InvalidArgument,
                "sslmode must be disable, allow, prefer, require, verify-ca or verify-full"
            ));
        }
    };

    let read = |key: &str| {
        let path = given.get(key).ok_or_else(|| error!(InvalidArgument, "the URL lacks {key}"))?;
        std::fs::read(path).map_err(|cause| error!(Io, "cannot read the file in {key}: {cause}"))
    };
    let mut tls = TlsConnector::builder();
    set_postgresql_alpn(&mut tls);
    tls.danger_accept_invalid_certs(mode != "verify-full" && !has_own_roots);
    tls.danger_accept_invalid_hostnames(mode != "verify-full");
    tls.disable_built_in_roots(has_own_roots);
    if has_own_roots {
        let roots = Certificate::stack_from_pem(&read("sslrootcert")?).unwrap_or_default();
        ensure!(!roots.is_empty(), InvalidArgument, "the file in sslrootcert holds no certificate as PEM");
        roots.into_iter().for_each(|root| _ = tls.add_root_certificate(root));
    }
    if given.contains_key("sslcert") || given.contains_key("sslkey") {
        tls.identity(Identity::from_pkcs8(&read("sslcert")?, &read("sslkey")?).map_err(|cause| {
            error!(
                InvalidArgument,
                "sslcert and sslkey must be a certificate and its PKCS #8 key, as PEM: {cause}"
            )
        })?);
    }
    let tls = tls.build().map_err(|cause| error!(Io, "cannot set up TLS: {cause}"))?;
    Ok((ssl_mode, Some(MakeTlsConnector::new(tls))))
}
