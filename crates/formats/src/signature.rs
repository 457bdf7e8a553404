//! Telling a kind of file from its first bytes, also the kinds that veclife does not read.

use crate::Error;

pub const NPY: &[u8] = b"\x93NUMPY";
pub const ZIP: &[u8] = b"PK\x03\x04";
pub const EMPTY_ZIP: &[u8] = b"PK\x05\x06";
pub const GZIP: &[u8] = b"\x1F\x8B";
pub const PNG: &[u8] = b"\x89PNG";
pub const JPEG: &[u8] = b"\xFF\xD8\xFF";

/// A signature, in which `?` is any byte, and the name of what starts with it.
type Signatures = &'static [(&'static [u8], &'static str)];

const PICTURES: Signatures = &[
    (b"GIF87a", "a GIF picture"),
    (b"GIF89a", "a GIF picture"),
    (b"BM????\0\0\0\0", "a BMP picture"),
    (b"II*\0", "a TIFF picture"),
    (b"II+\0", "a TIFF picture"),
    (b"MM\0*", "a TIFF picture"),
    (b"MM\0+", "a TIFF picture"),
    (b"RIFF????WEBP", "a WebP picture"),
    (b"\0???ftyp", "an HEIC or AVIF picture, or a video"),
    (b"\0\0\0\x0CjP  ", "a JPEG 2000 picture"),
    (b"\xFF\x4F\xFF\x51", "a JPEG 2000 picture"),
    (b"\0\0\0\x0CJXL ", "a JPEG XL picture"),
    (b"\xFF\x0A", "a JPEG XL picture"),
    (b"\0\0\x01\0?\0", "an ICO picture"),
    (b"icns\0", "an ICNS picture"),
    (b"8BPS\0", "a Photoshop (PSD) picture"),
    (b"gimp xcf ", "a GIMP (XCF) picture"),
    (b"qoif\0", "a QOI picture"),
    (b"DDS |\0", "a DDS picture"),
    (b"v/1\x01", "an OpenEXR picture"),
    (b"\x01\xDA", "an SGI picture"),
    (b"\x0A?\x01?\0\0", "a PCX picture"),
    (b"\0\0\x02\0\0\0\0\0", "a TGA picture"),
    (b"\0\0\x03\0\0\0\0\0", "a TGA picture"),
    (b"\0\0\x0A\0\0\0\0\0", "a TGA picture"),
    (b"\0\0\x0B\0\0\0\0\0", "a TGA picture"),
    (b"\0\x01\x01\0\0", "a TGA picture"),
    (b"P7\nWIDTH", "a netpbm (PAM) picture"),
    (b"/* XPM */", "an XPM picture"),
    (b"%PDF-", "a PDF document"),
    (b"%!PS", "a PostScript (EPS) picture"),
];
const ARCHIVES: Signatures = &[
    (GZIP, "a gzip archive inside another"),
    (b"BZh?1AY&SY", "a bzip2 archive"),
    (b"\xFD7zXZ", "an xz archive"),
    (b"\x28\xB5\x2F\xFD", "a Zstandard archive"),
    (b"7z\xBC\xAF", "a 7z archive"),
];
const DATA: Signatures = &[
    (b"\xD0\xCF\x11\xE0", "an Excel (xls) or other Office file"),
    (b"\x80\x04\x95", "a Python pickle"),
    (b"\x80\x05\x95", "a Python pickle"),
    (b"PAR1\x15", "a Parquet file"),
    (b"\x89HDF", "an HDF5 file"),
    (b"MATLAB ?.? MAT-file", "a MATLAB file"),
];
const PATTERNS: Signatures = &[(b"[M2]", "a macrocell pattern"), (b"#MCell", "an MCell pattern")];

/// Names a kind of file that people are likely to try, and says what to do instead.
pub fn refuse_known(opening: &[u8]) -> Result<(), Error> {
    let find = |signatures: Signatures| {
        let matches = |signature: &[u8]| {
            opening.len() >= signature.len()
                && signature.iter().zip(opening).all(|(&a, &b)| a == b'?' || a == b)
        };
        signatures.iter().find(|(signature, _)| matches(signature)).map(|&(_, name)| name)
    };
    let kinds = [
        (find(PICTURES).or_else(|| picture_as_text(opening)), "convert it to PNG or JPEG"),
        (find(ARCHIVES), "unpack it first"),
        (find(DATA), "save the cells as CSV, or with np.save"),
        (find(PATTERNS), "save it from Golly as RLE"),
    ];
    match kinds.into_iter().find_map(|(name, advice)| name.zip(Some(advice))) {
        Some((name, advice)) => Err(not_read(name, advice)),
        None => Ok(()),
    }
}

pub fn not_read(name: &str, advice: &str) -> Error {
    Error::Invalid(format!("found {name}, which veclife does not read; {advice}"))
}

/// These start with words, and a title such as `P2 blinker` must not be taken for them.
fn picture_as_text(opening: &[u8]) -> Option<&'static str> {
    let text = String::from_utf8_lossy(&opening[..opening.len().min(1024)]);
    let text = text.trim_start_matches('\u{FEFF}');
    let uncommented = text.lines().filter_map(|line| line.split('#').next());
    let words: Vec<&str> = uncommented.flat_map(str::split_whitespace).take(3).collect();
    let is_side =
        |word: &str| word.parse::<u32>().is_ok_and(|side| side > 0 && !word.starts_with('0'));
    match words[..] {
        _ if text.starts_with('<') && text.contains("<svg") => Some("an SVG picture"),
        _ if text.starts_with("#define") && text.contains("_bits[]") => Some("an XBM picture"),
        [kind, width, height] if text.starts_with('P') && is_side(width) && is_side(height) => {
            match kind {
                "P1" | "P4" => Some("a netpbm (PBM) picture"),
                "P2" | "P5" => Some("a netpbm (PGM) picture"),
                "P3" | "P6" => Some("a netpbm (PPM) picture"),
                "Pf" | "PF" => Some("a netpbm (PFM) picture"),
                _ => None,
            }
        }
        _ => None,
    }
}
