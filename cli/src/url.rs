//! The URLs of PostgreSQL stores, whose passwords are never shown.

use anyhow::{Result, ensure};

#[derive(Clone, PartialEq)]
pub struct Url(String);

impl Url {
    /// Also gives what follows the first `#`. Any scheme will do, since a URL with a mistyped one has a password too.
    pub fn parse(text: &str) -> Option<(Self, &str)> {
        let (scheme, _) = text.split_once("://")?;
        // One letter is a drive on Windows.
        if scheme.len() < 2 || !scheme.chars().all(is_in_scheme) {
            return None;
        }
        let (url, name) = text.split_once('#').unwrap_or((text, ""));
        // That `#` may be inside a password, so nothing is split off, and the URL is refused when it is used.
        let is_unclear = name.contains('@') && !url.contains('@');
        Some(if is_unclear { (Self(text.into()), "") } else { (Self(url.into()), name) })
    }

    pub fn check(&self) -> Result<()> {
        ensure!(
            !self.0.contains('#'),
            "write a # in a password as %23; if the @ belongs to a save's name, give the URL a user"
        );
        Ok(())
    }

    /// The URL as the library takes it, and the value of `store`, which is the command's own parameter.
    pub fn split_off_store(&self) -> (String, Option<&str>) {
        let Some((start, query)) = self.0.rsplit_once('?') else { return (self.0.clone(), None) };
        let store = query.split('&').find_map(|pair| pair.strip_prefix("store="));
        match Vec::from_iter(query.split('&').filter(|pair| !pair.starts_with("store="))).join("&") {
            others if others.is_empty() => (start.into(), store),
            others => (format!("{start}?{others}"), store),
        }
    }
}

fn is_in_scheme(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '+'
}

/// A password stands before an `@` or after a `?`, so this shows only what lies between them, and the store's name.
impl std::fmt::Display for Url {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (scheme, rest) = self.0.split_once("://").expect("it was parsed");
        let start = rest.rfind('@').map_or(0, |at| at + 1);
        let place = rest.get(start..rest.find('?').unwrap_or(rest.len()));
        write!(out, "{scheme}://{}", place.unwrap_or("..."))?;
        self.split_off_store()
            .1
            .filter(|_| place.is_some())
            .map_or(Ok(()), |store| write!(out, "?store={store}"))
    }
}

/// A URL may be typed where none belongs, and then an error repeats it as it would any other argument.
pub fn without_passwords(message: &str) -> String {
    let mut message = message.to_owned();
    for argument in std::env::args_os() {
        let argument = argument.to_string_lossy();
        let Some((before, _)) = argument.split_once("://") else { continue };
        let Some((url, _)) = Url::parse(&argument[before.trim_end_matches(is_in_scheme).len()..]) else {
            continue;
        };
        let (quoted, shown) = (format!("{:?}", url.0), url.to_string());
        message = message.replace(&url.0, &shown).replace(&quoted[1..quoted.len() - 1], &shown);
    }
    message
}
