//! Lessons and fields as text and pictures. Nothing here prints.

pub mod gif;
