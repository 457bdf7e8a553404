//! npy files, built here byte by byte. The Python tests read real numpy's.

use std::io::Write;

use flate2::write::DeflateEncoder;
use rawzip::{CompressionMethod, ZipArchiveWriter};

use crate::{SAMPLE, assert_reads, assert_refused};

pub fn npy(descr: &str, fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if fortran { "True" } else { "False" };
    let header = format!("{{'descr': {descr}, 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

pub fn npz(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = ZipArchiveWriter::new(&mut bytes);
    for (name, data) in files {
        let file = archive.new_file(*name).compression_method(CompressionMethod::DEFLATE);
        let (mut entry, settings) = file.start().unwrap();
        let mut writer = settings.wrap(DeflateEncoder::new(&mut entry, Default::default()));
        writer.write_all(data).unwrap();
        let (encoder, summary) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(summary).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

fn sample(descr: &str, one: &[u8], zero: &[u8]) -> Vec<u8> {
    npy(descr, false, "(2, 3)", &[one, one, zero, zero, zero, one].concat())
}

#[test]
fn every_numeric_type_in_either_byte_order() {
    let x87_one = [0, 0, 0, 0, 0, 0, 0, 0x80, 0xFF, 0x3F, 9, 9, 9, 9, 0, 0];
    let x87_zero = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 9, 9, 9, 9, 0, 0];
    for file in [
        sample("'|b1'", &[255], &[0]),
        sample("'|i1'", &[1], &[0]),
        sample("'>u2'", &[0, 1], &[0, 0]),
        sample("'<i8'", &1i64.to_le_bytes(), &[0; 8]),
        sample("'<f2'", &[0, 0x3C], &[0, 0x80]),
        sample("'>f4'", &1f32.to_be_bytes(), &(-0f32).to_be_bytes()),
        sample("'<f8'", &1f64.to_le_bytes(), &[0; 8]),
        sample("'<f16'", &x87_one, &x87_zero),
        sample("'<f16'", &(0x3FFFu128 << 112).to_le_bytes(), &[0; 16]),
        npy("'|u1'", true, "(2L, 3L)", &[1, 0, 1, 0, 0, 1]),
    ] {
        assert_reads(file, SAMPLE);
    }
}

#[test]
fn a_wrong_value_is_named_with_its_cell() {
    assert_refused(sample("'<i2'", &[1, 0], &[255, 255]), "cell [0, 2]: found -1");
    assert_refused(sample("'>u2'", &[1, 0], &[0, 0]), "found 256");
    assert_refused(sample("'<f2'", &[0, 0x38], &[0, 0]), "found 0.5");
    assert_refused(sample("'<f4'", &f32::NAN.to_le_bytes(), &[0; 4]), "found NaN");
    let just_over_one = 0x3FFFu128 << 64 | 1 << 63 | 1;
    assert_refused(sample("'<f16'", &just_over_one.to_le_bytes(), &[0; 16]), "found 1.0000");

    let mut data = vec![0; 300 * 400];
    data[300 * 390 + 7] = 2;
    assert_refused(npy("'|u1'", true, "(300, 400)", &data), "cell [7, 390]");
    assert_refused(npy("'|u1'", false, "(2, 60000)", &data), "cell [1, 57007]");
}

#[test]
fn what_is_not_one_array_of_two_axes_is_refused() {
    assert_refused(npy("'|u1'", false, "(2,)", &[0, 0]), "shape \"(2,)\"");
    assert_refused(npy("'|O'", false, "(1, 1)", &[]), "object");
    assert_refused(npy("[('a', '<i4')]", false, "(1, 1)", &[]), "structured");
    assert_refused(npy("'<c16'", false, "(1, 1)", &[]), "<c16");
    assert_refused(npy("'|u1'", false, "(2, 2)", &[0; 3]), "truncated");
    assert_refused(npy("'|u1'", false, "(2, 2)", &[0; 5]), "more data");
}

#[test]
fn an_npz_with_one_array_is_that_array() {
    let array = &sample("'|u1'", &[1], &[0]);
    let whole = npz(&[("arr_0.npy", array)]);
    assert_reads(&whole, SAMPLE);
    for length in 4..whole.len() {
        assert_refused(&whole[..length], "truncated");
    }
    assert_refused(npz(&[("start.npy", array), ("end.npy", b"")]), "2 arrays (\"start\", \"end\")");
    assert_refused(npz(&[("[Content_Types].xml", b"")]), "save the sheet as CSV");
    assert_refused(npz(&[]), "no numpy array");
}
