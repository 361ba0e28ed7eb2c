//! A save's details as C strings, for the catalog or report that lends them out.

use super::args::c_string;
use super::prelude::*;
use crate::api::Details;

pub struct LentDetails {
    details: Details,
    /// The title and the game's version, then the keys, then the values.
    texts: Vec<CString>,
    /// The addresses of the keys and the values.
    pairs: Vec<usize>,
}

impl LentDetails {
    pub fn new(details: Option<Details>) -> Self {
        let details = details.unwrap_or_default();
        let (keys, values) =
            (details.pairs.iter().map(|pair| &pair.0), details.pairs.iter().map(|pair| &pair.1));
        let texts = [&details.title, &details.game_version].into_iter().chain(keys).chain(values);
        let texts: Vec<_> = texts.map(|text| c_string(text)).collect();
        Self {
            pairs: texts[2..].iter().map(|text| text.as_ptr().expose_provenance()).collect(),
            texts,
            details,
        }
    }

    pub fn view(&self) -> tv_details {
        let (keys, values) = self.pairs.split_at(self.pairs.len() / 2);
        tv_details {
            struct_size: 0,
            title: self.texts[0].as_ptr(),
            game_version: self.texts[1].as_ptr(),
            keys: keys.as_ptr().cast(),
            values: values.as_ptr().cast(),
            pair_count: keys.len(),
            thumbnail: self.details.thumbnail.as_ptr().cast(),
            thumbnail_size: self.details.thumbnail.len(),
            time: self.details.time,
            play_time_ms: self.details.play_time_ms,
        }
    }
}
