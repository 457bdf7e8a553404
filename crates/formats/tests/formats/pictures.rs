//! PNG and JPEG. The Python tests compare the dither with Pillow's on larger pictures.

use png::{BitDepth, ColorType};
use veclife_formats::ReadOptions;

use crate::{assert_reads, assert_refused, read, read_with};

pub const JPEG: &[u8] = include_bytes!("left_half_black.jpg");

pub fn png(
    width: u32,
    colour: ColorType,
    depth: BitDepth,
    data: &[u8],
    turn: Option<u8>,
) -> Vec<u8> {
    let row = width as usize * colour.samples() * depth as usize / 8;
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, (data.len() / row) as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(data).unwrap();
    if let Some(code) = turn {
        let exif =
            [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[code, 0, 0, 0][..]].concat();
        writer.write_chunk(png::chunk::eXIf, &exif).unwrap();
    }
    writer.finish().unwrap();
    file
}

fn grey(width: u32, levels: &[u8]) -> Vec<u8> {
    png(width, ColorType::Grayscale, BitDepth::Eight, levels, None)
}

#[test]
fn a_pixel_is_white_only_above_128_and_passes_its_error_on() {
    assert_reads(grey(1, &[128]), "#");
    assert_reads(grey(1, &[129]), ".");
    // 7/16 of 100 is 43, and 5/16 is 31.
    assert_reads(grey(2, &[100, 85]), "##");
    assert_reads(grey(2, &[100, 86]), "#.");
    assert_reads(grey(1, &[100, 97]), "# #");
    assert_reads(grey(1, &[100, 98]), "# .");
}

#[test]
fn colour_transparency_and_16_bits_become_grey() {
    // 587/1000 of 219 is 128.6, which is rounded down.
    assert_reads(png(1, ColorType::Rgb, BitDepth::Eight, &[0, 219, 0], None), "#");
    assert_reads(png(1, ColorType::Rgb, BitDepth::Eight, &[0, 220, 0], None), ".");
    assert_reads(png(2, ColorType::GrayscaleAlpha, BitDepth::Eight, &[0, 0, 0, 255], None), ".#");
    assert_reads(png(2, ColorType::Grayscale, BitDepth::Sixteen, &[0, 255, 255, 0], None), "#.");
}

#[test]
fn each_exif_orientation_turns_the_picture_upright() {
    let upright = [
        "##. ...", ".## ...", "... .##", "... ##.", "#. #. ..", ".# .# ..", ".. .# .#", ".. #. #.",
    ];
    for (code, rows) in (1..).zip(upright) {
        let stored = [0, 0, 255, 255, 255, 255];
        assert_reads(png(3, ColorType::Grayscale, BitDepth::Eight, &stored, Some(code)), rows);
    }
}

#[test]
fn fit_scales_down_in_proportion_and_averages() {
    let stripes: Vec<u8> = (0..80 * 120).map(|index| [0, 0, 0, 255][index % 4]).collect();
    let fitted = |h, w| read_with(grey(120, &stripes), ReadOptions::default().fit(h, w)).unwrap();
    assert_eq!(
        [fitted(20, 99).dim(), fitted(99, 30).dim(), fitted(500, 500).dim()],
        [(20, 30), (20, 30), (80, 120)]
    );
    assert!((420..480).contains(&fitted(20, 30).mapv(usize::from).sum()), "three quarters black");

    let small_limit = ReadOptions::default().fit(2, 2).max_cells(1000);
    assert!(read_with(grey(120, &stripes), small_limit).unwrap_err().contains("limit"));
    assert!(read_with("##", ReadOptions::default().fit(1, 1)).unwrap_err().contains("pictures"));
}

#[test]
fn a_jpeg_is_dithered_too() {
    assert_reads(JPEG, &"########........ ".repeat(8));
}

#[test]
fn a_picture_cut_short_is_refused() {
    let png = grey(4, &[9; 16]);
    // Without its two-byte end marker a JPEG still holds every pixel.
    for whole in [&png[..png.len() - 4], &JPEG[..JPEG.len() - 2]] {
        for length in 4..whole.len() {
            assert_refused(&whole[..length], "truncated");
        }
    }
    assert!(read(png).is_ok());
}

#[test]
fn a_rare_kind_of_jpeg_is_refused() {
    let frame = JPEG.windows(2).position(|marker| marker == b"\xFF\xC0").unwrap();
    for (offset, byte, cause) in
        [(11, 0x31, "not a power of two"), (1, 0xC9, "Arithmetic"), (4, 12, "12-bit")]
    {
        let mut file = JPEG.to_vec();
        file[frame + offset] = byte;
        assert_refused(&file, "a rare kind");
        assert_refused(file, cause);
    }
}
