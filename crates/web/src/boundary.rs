//! All that JavaScript sees: one buffer, and a function that turns its question into an answer.
//!
//! wasm-bindgen would need a command-line tool of the matching version for these few lines.

#![cfg(target_family = "wasm")]

use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes the buffer this long, keeping what it holds, and returns its address.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn veclife_buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// The buffer holds a question in JSON of this length, and then any file. Replaces them with the
/// answer in JSON, and returns its length.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn veclife_answer(question_length: usize) -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        let (question, file) = buffer.split_at(question_length);
        *buffer = veclife_web::reply(question, file);
        buffer.len()
    })
}
