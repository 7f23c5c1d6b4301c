//! Reading a whole file, up to a limit.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::error::{DiskError, Limit};

pub fn read(path: &Path, limit: Limit) -> Result<Vec<u8>, DiskError> {
    let most = limit.megabytes << 20;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
        .map_err(|error| DiskError::Read(path.to_owned(), error))?;
    if bytes.len() as u64 > most {
        return Err(DiskError::TooLarge(path.to_owned(), limit));
    }
    Ok(bytes)
}

/// UTF-8, or whatever a byte-order mark says.
pub fn read_text(path: &Path, limit: Limit) -> Result<String, DiskError> {
    Ok(encoding_rs::UTF_8.decode(&read(path, limit)?).0.into_owned())
}
