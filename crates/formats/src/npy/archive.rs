//! numpy's `.npz` files: zip archives of `.npy` files.

use std::fmt::Display;
use std::io::Read;

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipFileHeaderRecord};
use veclife_common::wording::{printable, quoted};

use crate::signature::not_read;
use crate::{Error, Input, ReadOptions};

pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Input, Error> {
    let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
    let records: Vec<_> = archive.entries().collect::<Result<_, _>>().map_err(damaged)?;
    let record = only_array(&records)?;
    let entry = archive.get_entry(record.wayfinder()).map_err(damaged)?;
    let data = unpacked(entry.data(), record.compression_method())?;
    super::read(&mut entry.verifying_reader(data), options).map_err(|error| match error {
        Error::Io(cause) => damaged(cause),
        error => error,
    })
}

/// Refuses an archive whose first array is past the limit, from the archive's opening alone.
/// The list of an archive's files is at its end, so this reads the first file's own header.
pub fn check_declared_size(opening: &[u8], options: &ReadOptions) -> Result<(), Error> {
    let number = |at: usize| Some(u16::from_le_bytes(*opening.get(at..)?.first_chunk()?));
    let first_file = || {
        let (method, name_length, extra_length) = (number(8)?, number(26)?, number(28)?);
        let data = opening.get(30 + usize::from(name_length) + usize::from(extra_length)..)?;
        unpacked(data, method.into()).ok()
    };
    first_file().map_or(Ok(()), |mut file| super::describe(&mut file, options).map(drop))
}

fn only_array<'a, 'b>(
    records: &'a [ZipFileHeaderRecord<'b>],
) -> Result<&'a ZipFileHeaderRecord<'b>, Error> {
    const MOST_NAMES: usize = 20;
    let path = |record: &ZipFileHeaderRecord| {
        String::from_utf8_lossy(record.file_path().as_ref()).into_owned()
    };
    let arrays: Vec<_> = records.iter().filter(|record| path(record).ends_with(".npy")).collect();
    let is_office = |record| matches!(path(record).as_str(), "[Content_Types].xml" | "mimetype");
    match arrays[..] {
        [array] => Ok(array),
        [] if records.iter().any(is_office) => {
            Err(not_read("a spreadsheet (xlsx, ods) or other document", "save the sheet as CSV"))
        }
        [] => Err(not_read("a zip archive with no numpy array", "unpack it first")),
        _ => {
            let name =
                |record: &&ZipFileHeaderRecord| quoted(path(record).trim_end_matches(".npy"));
            let mut names: Vec<String> = arrays.iter().take(MOST_NAMES).map(name).collect();
            names.extend((arrays.len() > MOST_NAMES).then(|| "...".into()));
            Err(Error::Invalid(format!(
                "found {} arrays ({}), expected one; save the one you want with np.save",
                arrays.len(),
                names.join(", ")
            )))
        }
    }
}

fn unpacked(data: &[u8], method: CompressionMethod) -> Result<Box<dyn Read + '_>, Error> {
    match method {
        CompressionMethod::STORE => Ok(Box::new(data)),
        CompressionMethod::DEFLATE => Ok(Box::new(DeflateDecoder::new(data))),
        _ => Err(not_read(&format!("a zip archive packed by {method}"), "unpack it first")),
    }
}

fn damaged(cause: impl Display) -> Error {
    let cause = printable(&cause.to_string());
    Error::Invalid(format!("the npz or zip archive is truncated or damaged: {cause}"))
}
