//! All that JavaScript sees: one buffer, and a function that turns its question into an answer.
//!
//! wasm-bindgen would need a command-line tool of the matching version for these few lines.

use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

// SAFETY: page/engine/instance.ts provides this function, and WebAssembly checks its type.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    pub safe fn seconds() -> f64;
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
        *buffer = crate::reply(question, file);
        buffer.len()
    })
}
