//! What PostgreSQL's errors mean to a game.

use crate::base::error::{Error, error};
use postgres::error::{Severity, SqlState};
use std::error::Error as _;

/// The failure of some work on a connection.
pub struct Fault {
    pub error: Error,
    /// The connection is gone, or cannot be trusted to be there.
    pub is_lost: bool,
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self { error, is_lost: false }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        fault.error
    }
}

impl From<postgres::Error> for Fault {
    fn from(cause: postgres::Error) -> Self {
        let answer = cause.as_db_error();
        let Some(answer) = answer.filter(|answer| answer.parsed_severity() == Some(Severity::Error)) else {
            let reason = answer.map_or_else(|| with_source(&cause), |answer| answer.message().into());
            let error = match cause.code() {
                Some(&SqlState::DISK_FULL) => error!(DiskFull, "PostgreSQL has stopped: {reason}"),
                _ => error!(
                    Io,
                    "the connection to PostgreSQL was lost, and the next call makes a new one: {reason}"
                ),
            };
            return Self { error, is_lost: true };
        };
        let message = format_args!("PostgreSQL says: {}", answer.message());
        Self::from(match *answer.code() {
            SqlState::DISK_FULL => error!(DiskFull, "{message}"),
            SqlState::OUT_OF_MEMORY => error!(OutOfMemory, "{message}"),
            SqlState::LOCK_NOT_AVAILABLE | SqlState::T_R_DEADLOCK_DETECTED | SqlState::QUERY_CANCELED => {
                error!(Busy, "{message}; try again later")
            }
            SqlState::DATA_CORRUPTED | SqlState::INDEX_CORRUPTED => error!(Damaged, "{message}"),
            _ => error!(Io, "{message}"),
        })
    }
}

fn with_source(cause: &postgres::Error) -> String {
    cause.source().map_or_else(|| cause.to_string(), |source| format!("{cause}: {source}"))
}

/// The server's own words are left out, as they quote the URL.
pub fn failure_to_connect(cause: postgres::Error) -> Error {
    let Some(code) = cause.code() else {
        return error!(Io, "cannot reach PostgreSQL: {}", with_source(&cause));
    };
    match *code {
        SqlState::INVALID_PASSWORD => error!(Io, "PostgreSQL refuses the URL's user or password"),
        SqlState::INVALID_AUTHORIZATION_SPECIFICATION => {
            error!(Io, "PostgreSQL does not admit the URL's user from this host, or with this sslmode")
        }
        SqlState::INVALID_CATALOG_NAME => error!(NotFound, "PostgreSQL has no database of the URL's name"),
        SqlState::TOO_MANY_CONNECTIONS => {
            error!(Busy, "PostgreSQL has too many connections; try again later")
        }
        SqlState::CANNOT_CONNECT_NOW => error!(Busy, "PostgreSQL is starting or stopping; try again later"),
        _ => error!(Io, "PostgreSQL refuses the connection with the code {}; its log says why", code.code()),
    }
}
