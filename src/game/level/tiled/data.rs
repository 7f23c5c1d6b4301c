//! Unpacks a tile layer, in any of Tiled's encodings, to no more than its declared size.

use std::io::{Cursor, Read};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use crate::base::text::quoted;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// Exactly `count` tile numbers, or what is wrong with the data.
pub fn unpack(
    data: &str,
    encoding: &str,
    compression: &str,
    count: usize,
) -> Result<Vec<u32>, String> {
    let tiles = match encoding {
        "" | "csv" => from_csv(data, count + 1)?,
        "base64" => from_base64(data, compression, count + 1)?,
        other => return Err(format!("its encoding {} is not csv or base64", quoted(other))),
    };
    match tiles.len() {
        found if found == count => Ok(tiles),
        found if found < count => Err(format!("it has {found} tiles where its size needs {count}")),
        _ => Err(format!("it has more than the {count} tiles that its size allows")),
    }
}

fn from_csv(data: &str, most: usize) -> Result<Vec<u32>, String> {
    let fields =
        data.split([',', '[', ']', ' ', '\t', '\r', '\n']).filter(|field| !field.is_empty());
    // Some exporters write a flipped tile as a negative number.
    let tile = |field: &str| match field.parse::<i64>() {
        Ok(number) => Ok(if number == -1 { 0 } else { number as u32 }),
        Err(_) => Err(format!("{} is not a tile number", quoted(field))),
    };
    fields.take(most).map(tile).collect()
}

fn from_base64(data: &str, compression: &str, most: usize) -> Result<Vec<u32>, String> {
    let letters: Vec<u8> = data.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let packed = BASE64.decode(letters).map_err(|_| "its data is not Base64")?;
    let damaged = || format!("its {compression} data is damaged");
    let unpacker: Box<dyn Read> = match compression {
        "" | "none" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(Cursor::new(from_zstd(&packed, 4 * most).ok_or_else(damaged)?)),
        other => {
            return Err(format!("its compression {} is not zlib, gzip or zstd", quoted(other)));
        }
    };
    let mut bytes = Vec::new();
    unpacker.take(4 * most as u64).read_to_end(&mut bytes).map_err(|_| damaged())?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}

/// The crate's streaming reader would first fill the window that the data asks for, however large.
fn from_zstd(mut packed: &[u8], most: usize) -> Option<Vec<u8>> {
    let mut decoder = FrameDecoder::new();
    decoder.init(&mut packed).ok()?;
    match decoder.decode_blocks(&mut packed, BlockDecodingStrategy::UptoBytes(most)).ok()? {
        true => decoder.collect(),
        // Only the length is looked at, since it is too long.
        false => Some(vec![0; most]),
    }
}
