//! npy files, built here byte by byte. The Python tests read real numpy's.

use crate::{SAMPLE, assert_reads, assert_refused};

pub fn npy(descr: &str, fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if fortran { "True" } else { "False" };
    let header = format!("{{'descr': {descr}, 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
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
