//! One plain line of help for the errors that people meet when they start with arrays.

use crate::Language;

/// Texts that must all be in a message (which quotes the code), and the help for it.
/// The first entry that fits is used.
type Help = (&'static [&'static str], &'static str);

const AXIS: &str = "To work along one axis, write `x.sum_axis(Axis(1))` or `x.mean_axis(Axis(1))`. \
                    Plain `sum()` and `mean()` use the whole array.";
const LARGEST: &str = "Floats have no `max()` or `min()`, because of NaN. Write \
                       `x.fold(f64::NEG_INFINITY, |a, &b| a.max(b))`, or `fold_axis` for one axis.";
const POSITION: &str = "To find where the smallest float is, write \
                        `row.iter().enumerate().min_by(|a, b| a.1.total_cmp(b.1))`.";
const RESHAPE: &str = "numpy's `reshape` is `x.to_shape((rows, columns)).unwrap()`. To add an axis \
                       of length 1, use `insert_axis(Axis(1))`.";
const FLOATS: &str = "Rust does not mix integers with floats. Write `4.0` for `4`, and `n as f64` \
                      for an integer `n`.";
const COMPARE: &str = "A comparison does not work on a whole array. Make a mask with \
                       `x.mapv(|v| v > 3)`, or compare inside a `Zip`.";
const BROADCAST: &str = "Two shapes do not fit. Lined up from the right, their lengths must be \
                         equal or 1. To see them, add `dbg!(a.shape(), b.shape());` above this line.";
const RANGES: &str = "In `s![]` a range is written with two dots: `:-2` is `..-2`, `:` is `..`, \
                      and `::2` is `..;2`.";
const READ_THROUGH_MUT: &str = "This name is a `&mut` reference. To read its array in arithmetic, \
                                write `&*` before the name, as in `k * &*c`. `*c` alone would \
                                move the array.";

const RUST: &[Help] = &[
    (&["Invalid syntax in s![]"], RANGES),
    (&["Option<_>", "Slice"], "In `s![]`, numpy's `None` is `NewAxis`: `s![.., NewAxis]`."),
    (
        &["`-`", "`usize`", "unary"],
        "A `usize` cannot be negative. Write `s![..x.len() - w]`, or `s![..-(w as isize)]`.",
    ),
    (
        &["`usize: Neg`"],
        "A `usize` cannot be negative. Write `s![..x.len() - w]` to end `w` early.",
    ),
    (&["takes 0 arguments", ".sum("], AXIS),
    (&["takes 0 arguments", ".mean("], AXIS),
    (&["expected `Axis`"], "An axis is written `Axis(1)`, and comes from `use ndarray::Axis;`."),
    (&["`argm"], POSITION),
    (&["`f64: Ord`", "_by_key"], POSITION),
    (&["`f64: Ord`", "enumerate"], POSITION),
    (&["`f64: Ord`"], LARGEST),
    (&["method named `max", "Array"], LARGEST),
    (&["method named `min", "Array"], LARGEST),
    (&["`max`", "is not an iterator"], LARGEST),
    (&["`min`", "is not an iterator"], LARGEST),
    (
        &["`cumsum`"],
        "There is no `cumsum`. On a copy that is `mut`, call \
         `accumulate_axis_inplace(Axis(0), |&before, v| *v += before)`.",
    ),
    (
        &["NdIndex", "<bool>"],
        "A mask cannot be an index. For `x[mask] = 0.0`, write \
         `Zip::from(&mut x).and(&mask).for_each(|v, &m| if m { *v = 0.0 })`.",
    ),
    (&["NdIndex", "Range"], "Brackets pick one cell. For a range, write `x.slice(s![1.., ..])`."),
    (
        &["NdIndex"],
        "An index is one `usize` for each axis, as in `x[[r, c]]`. Convert other integers with \
         `as usize`. An array cannot be an index.",
    ),
    (
        &["SliceArg<"],
        "`s![]` needs one entry for every axis. Write `..` for an axis that you keep whole.",
    ),
    (&[".reshape(", "DataShared"], RESHAPE),
    (&[".reshape(", "argument"], RESHAPE),
    (&["`reshape`"], RESHAPE),
    (
        &["E0067", "_mut("],
        "`+=` needs a name on its left. Write `let mut view = x.slice_mut(...);` and then \
         `view += &y;`.",
    ),
    (
        &["E0070", "_mut("],
        "`=` cannot write through a view. Use `.assign(&y)`, or `.fill(0.0)` for one value.",
    ),
    (&["E0368", "`&mut "], "This is a reference. Write `*x += ...` to change what it points to."),
    (&["no implementation for", "&mut ArrayBase"], READ_THROUGH_MUT),
    (&["E0369", "&mut ArrayBase"], READ_THROUGH_MUT),
    (
        &["NdProducer` is not satisfied", "&mut ArrayBase"],
        "This name is a `&mut` reference already. In a `Zip`, write `&*c` to read its array, and \
         `&mut *c` to write to it.",
    ),
    (&["E0369", "`&&Array"], "This argument is a reference already. Write `x`, not `&x`."),
    (&["Option<Array"], "This is an `Option`, because an axis may be empty. Add `.unwrap()`."),
    (&["`{integer}`", "cannot ", "f64", "no implementation for"], FLOATS),
    (&["`usize`", "cannot ", "f64", "no implementation for"], FLOATS),
    (&["E0271", "f64", "integer"], FLOATS),
    (&["can't compare", "Array"], COMPARE),
    (&["binary operation `<", "Array"], COMPARE),
    (&["binary operation `>", "Array"], COMPARE),
    (
        &["E0369", "ViewRepr"],
        "A view owns no memory for the result, so borrow both sides: `&a + &b`.",
    ),
    (&["ScalarOperand", "ArrayBase"], "Borrow the array on the right side: `a += &b`."),
    (&["E0271", "::Elem == ArrayBase"], "Borrow the array on the right side: `a += &b`."),
    (
        &["E0308", "expected `ArrayBase<OwnedRepr", "found `ArrayBase<ViewRepr"],
        "This is a view, and an array is needed. `.to_owned()` makes a copy that is one.",
    ),
    (
        &["E0308", "expected `u8`, found `bool`"],
        "Turn a `bool` into a number with `u8::from(...)`.",
    ),
    (&["E0614", "**"], "Rust has no `**`. An array of floats has `pow2()` and `powi(3)`."),
    (&["E0282", "Array"], "Say what the array holds: `Array2::<f64>::zeros(...)`."),
    (
        &["E0382", "Array"],
        "Without `&`, an operator or a `Zip` uses its array up. Write `&a` to keep it.",
    ),
    (
        &["E0502"],
        "You cannot read an array while a view writes to it. Finish reading first, into a new \
         array, and then take the view that writes.",
    ),
    (
        &["E0507", "Array"],
        "This method uses its array up, and you have only borrowed it. Call it on a view: `a.view().insert_axis(Axis(1))`.",
    ),
    (
        &["crate named `num`"],
        "Only `ndarray` and `num_complex` are here: `use num_complex::Complex;`.",
    ),
    (&["cannot find macro `s`"], "Add `use ndarray::s;` at the top of the file."),
    (&["IncompatibleShape"], BROADCAST),
    (&["could not broadcast"], BROADCAST),
    (
        &["Producer dimension mismatch"],
        "The arrays in a `Zip` must have the same shape. `and_broadcast` repeats a smaller one.",
    ),
    (
        &["part.equal_dim"],
        "The arrays in a `Zip` must have the same shape. `and_broadcast` repeats a smaller one.",
    ),
    (
        &["<= axis_len"],
        "A slice reaches past the end of its axis. numpy would shorten it, but ndarray stops.",
    ),
    (
        &["subtract with overflow"],
        "The difference does not fit its type. If that is unsigned, as an index is, it ends at 0.",
    ),
    (
        &["with overflow"],
        "This is an overflow: the result does not fit its type. A `u8` ends at 255, and a `u16` at \
         65,535. Convert to a wider type before you add, multiply or take a power.",
    ),
];

const ENCODING: &str = "Save the file with the encoding UTF-8.";

const NUMPY: &[Help] = &[
    (&["SyntaxError", "codec can't decode"], ENCODING),
    (&["SyntaxError", "Non-UTF-8"], ENCODING),
    (&["source code", "null bytes"], ENCODING),
    (
        &["truth value of an array"],
        "In place of `if`, `and`, `or`, `max` and `min`, use `np.where`, `&`, `|`, `np.maximum` and \
         `np.minimum`. With `&` and `|`, each comparison needs brackets: `(n == 2) | (n == 3)`.",
    ),
    (
        &["broadcast"],
        "Shapes are lined up from the right, and their lengths must be equal or 1. `x[:, None]` \
         and `keepdims=True` give an axis of length 1.",
    ),
    (
        &["arrays can be converted to Python scalars"],
        "This function takes one number. Use the one from numpy, such as `np.sqrt` for `math.sqrt`.",
    ),
    (
        &["Cannot cast ufunc"],
        "An operation such as `+=` keeps the dtype of its left side. Convert that array first, with `astype`.",
    ),
    (
        &["overflow encountered"],
        "This is an overflow: a result has grown too large for its dtype. Stop such values before \
         they grow, or use a wider dtype.",
    ),
    (
        &["OverflowError"],
        "This is an overflow: a number does not fit its dtype. `astype` gives an array a wider one.",
    ),
    (&["name 'np' is not defined"], "Add `import numpy as np` at the top of the file."),
];

pub fn help(message: &str, language: Language) -> Option<&'static str> {
    let table = if language == Language::Rust { RUST } else { NUMPY };
    let fits = |(texts, _): &&Help| texts.iter().all(|text| message.contains(text));
    table.iter().find(fits).map(|&(_, help)| help)
}
