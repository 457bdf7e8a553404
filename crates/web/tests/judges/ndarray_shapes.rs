//! Prints the shape of each operation in `cases.in`, or the message of its panic.

use std::panic;

use ndarray::{Array, Axis};

include!("cases.in");

fn main() {
    panic::set_hook(Box::new(|_| {}));
    for case in CASES {
        match panic::catch_unwind(case) {
            Ok(shape) => println!("{shape:?}"),
            Err(cause) => match cause.downcast_ref::<String>() {
                Some(message) => println!("{message:?}"),
                None => println!("{:?}", cause.downcast_ref::<&str>().unwrap()),
            },
        }
    }
}
