//! Small edits of a Rust function, each of which undoes a common slip. Not all of them compile.

use std::ops::Range;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use super::probes::{ends_with_a_value, is_one_of};
use crate::protocol::Edit;

/// Each edit is compiled, so a long function gets only its first ones.
const MOST_EDITS: usize = 96;
/// Each is easily written for another in its row.
const ALIKE: &[&[&str]] = &[
    &["<", "<=", ">"],
    &[">", ">="],
    &["<=", ">="],
    &["==", "!="],
    &["+", "-"],
    &["*", "/"],
    &["=", "+="],
    &["+=", "-="],
    &["&&", "||"],
    &["..", "..="],
    &["min", "max"],
    &["any", "all"],
    &["rows", "columns"],
    &["nrows", "ncols"],
    &["INFINITY", "NEG_INFINITY"],
];

/// New text for some bytes of the source.
struct Replacement {
    bytes: Range<usize>,
    text: String,
}

/// Each edit, and the whole source after it.
pub fn edited(source: &str) -> Vec<(Edit, String)> {
    let mut replacements = Vec::new();
    for token in source.parse::<TokenStream>().unwrap_or_default() {
        if let TokenTree::Group(body) = token
            && body.delimiter() == Delimiter::Brace
        {
            visit(body.stream(), &mut replacements);
        }
    }
    let apply = |Replacement { bytes, text }: Replacement| {
        let whole = [&source[..bytes.start], &text, &source[bytes.end..]].concat();
        let line = 1 + source[..bytes.start].matches('\n').count();
        let [old, new] = [source, &whole].map(|code| code.lines().nth(line - 1).unwrap_or(""));
        (Edit { line, old: old.trim().into(), new: new.trim().into() }, whole)
    };
    replacements.into_iter().take(MOST_EDITS).map(apply).collect()
}

fn visit(stream: TokenStream, replacements: &mut Vec<Replacement>) {
    let tokens = Vec::from_iter(stream);
    for (position, token) in tokens.iter().enumerate() {
        let (before, rest) = tokens.split_at(position);
        let (length, texts) = match token {
            TokenTree::Group(group) => {
                visit(group.stream(), replacements);
                continue;
            }
            TokenTree::Ident(word) => (1, alike(&word.to_string())),
            // After a dot, a number names a part of a tuple.
            TokenTree::Literal(_) if is_a_field(before) => continue,
            TokenTree::Literal(number) => (1, near(&number.to_string())),
            TokenTree::Punct(_) if is_a_plain_call(rest) => (3, vec![String::new()]),
            TokenTree::Punct(_) => match operator(before, rest) {
                Some(operator) => (operator.len(), alike(&operator)),
                None => continue,
            },
        };
        let bytes = token.span().byte_range().start..rest[length - 1].span().byte_range().end;
        replacements
            .extend(texts.into_iter().map(|text| Replacement { bytes: bytes.clone(), text }));
    }
}

fn alike(word: &str) -> Vec<String> {
    let rows = ALIKE.iter().filter(|row| row.contains(&word));
    rows.flat_map(|row| *row).filter(|&&other| other != word).map(|&other| other.into()).collect()
}

/// Other numbers of the same type.
fn near(literal: &str) -> Vec<String> {
    let (digits, suffix) = literal.split_at(literal.find(['f', 'i', 'u']).unwrap_or(literal.len()));
    let numbers = match (digits.parse::<u32>(), digits.parse::<f64>()) {
        (Ok(whole), _) => {
            let near = [whole.checked_sub(1), whole.checked_add(1)];
            near.iter().flatten().map(u32::to_string).collect()
        }
        (_, Ok(0.0)) => {
            return ["1.0", "f64::INFINITY", "f64::NEG_INFINITY"].map(String::from).into();
        }
        (_, Ok(real)) => vec![format!("{:?}", real * 2.0), format!("{:?}", real / 2.0)],
        _ => Vec::new(),
    };
    numbers.into_iter().map(|number| number + suffix).collect()
}

fn is_a_field(before: &[TokenTree]) -> bool {
    matches!(before, [.., value, dot] if is_one_of(dot, ".") && !is_one_of(value, "."))
}

/// Such as `.sqrt()`, which keeps the type and so can be left out.
fn is_a_plain_call(tokens: &[TokenTree]) -> bool {
    let [dot, TokenTree::Ident(name), TokenTree::Group(_), ..] = tokens else { return false };
    is_one_of(dot, ".") && ["sqrt", "abs", "pow2", "powi", "rev"].iter().any(|known| name == known)
}

/// The operator with two sides that `rest` starts with.
fn operator(before: &[TokenTree], rest: &[TokenTree]) -> Option<String> {
    let mut marks = String::new();
    for token in rest {
        let TokenTree::Punct(mark) = token else { break };
        marks.push(mark.as_char());
        if mark.spacing() == Spacing::Alone {
            break;
        }
    }
    // In `a=-b`, the minus is a sign.
    let marks = [&marks[..1], marks[1..].trim_end_matches(['-', '*'])].concat();
    let mut statement = before.iter().rev().take_while(|token| !is_one_of(token, ";"));
    let last = before.last()?.to_string();
    let is_a_type = last.starts_with(char::is_uppercase)
        || ["bool", "usize", "_"].contains(&&*last)
        || last
            .strip_prefix(['f', 'i', 'u'])
            .is_some_and(|bits| bits.parse::<u8>().is_ok_and(|bits| bits >= 8));
    let is_other_syntax = match &*marks {
        "=" => statement.any(|token| token.to_string() == "let"),
        "<" | ">" => is_a_type,
        ".." => marks.len() == rest.len() || is_one_of(&rest[2], ",;"),
        _ => false,
    };
    (ends_with_a_value(before) && !is_other_syntax).then_some(marks)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn new_lines(body: &str) -> Vec<String> {
        let edits = edited(&format!("fn f(x: Vec<u8>) {{\n{body}\n}}"));
        edits.into_iter().map(|(edit, _)| edit.new).collect()
    }

    #[test]
    fn operators_numbers_and_names_are_edited() {
        assert_eq!(new_lines("é.max(1u8)"), ["é.min(1u8)", "é.max(0u8)", "é.max(2u8)"]);
        assert_eq!(new_lines("a=-b.sqrt()"), ["a+=-b.sqrt()", "a=-b"]);
    }

    #[test]
    fn the_same_marks_in_other_syntax_are_left_alone() {
        assert!(new_lines("let a: Vec<f64> = g::<u8>(|| *t.0, s![i.., ..]);").is_empty());
    }
}
