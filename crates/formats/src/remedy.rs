//! What a caller can change when a file is refused or read with a doubt.

use super::InputFormat;

/// A change to the [`ReadOptions`](super::ReadOptions) that a message suggests. Each front end
/// has its own words for it, such as a flag or a keyword argument.
#[derive(Clone, Copy, Debug)]
pub enum Remedy {
    /// Name the format, whichever it is.
    NameFormat,
    /// Name one of these two formats.
    ChooseFormat(InputFormat, InputFormat),
    /// Ask for this margin, which is exact for as many generations.
    ExactMargin(usize),
    /// Ask for a size that holds the input.
    LargerSize,
    /// Ask for a size, since only pictures can be scaled.
    SizeInsteadOfFit,
}

impl Remedy {
    /// The advice in words that suit any caller.
    pub fn in_plain_words(self) -> String {
        match self {
            Remedy::NameFormat => "if it is one of these, name its format".into(),
            Remedy::ChooseFormat(one, other) => format!("choose the format {one} or {other}"),
            Remedy::ExactMargin(k) => format!("a margin of {k} is exact for {k} generations"),
            Remedy::LargerSize => "ask for a larger size".into(),
            Remedy::SizeInsteadOfFit => "ask for a size to place other input".into(),
        }
    }
}
