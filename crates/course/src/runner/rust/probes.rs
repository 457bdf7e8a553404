//! Rewrites Rust so that it reports every index that it uses to crates/course/harness/probe.rs.
//!
//! `a[[r, c]]` becomes `a[::harness::probe::cell(SITE, [r, c])]`. This works on tokens, so it sees
//! inside macros and never inside comments or strings. No line moves.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};

/// Methods whose last argument is an index, with the number of arguments before that one.
const CELL_METHODS: &[(&str, usize)] = &[
    ("get", 0),
    ("get_mut", 0),
    ("get_ptr", 0),
    ("get_mut_ptr", 0),
    ("get_unchecked", 0),
    ("get_unchecked_mut", 0),
    ("uget", 0),
    ("uget_mut", 0),
    ("index", 0),
    ("index_mut", 0),
    ("nth", 0),
    ("swap", 1),
    ("uswap", 1),
];
const VIEW_METHODS: &[(&str, usize)] = &[
    ("slice", 0),
    ("slice_mut", 0),
    ("slice_move", 0),
    ("multi_slice_mut", 0),
    ("row", 0),
    ("row_mut", 0),
    ("column", 0),
    ("column_mut", 0),
    ("index_axis", 1),
    ("index_axis_mut", 1),
    ("index_axis_move", 1),
    ("slice_axis", 1),
    ("slice_axis_mut", 1),
    ("select", 1),
    ("skip", 0),
];
/// After one of these words, a `[` starts an array, a pattern or a type.
const KEYWORDS: [&str; 13] = [
    "as", "break", "const", "else", "for", "if", "impl", "in", "let", "match", "mut", "return",
    "while",
];

/// Text to insert, each at a byte of the source.
type Insertions = Vec<(usize, String)>;

/// Source with unbalanced brackets comes back as it is, for the compiler to explain.
pub fn add_probes(source: &str) -> String {
    let mut insertions = Vec::new();
    if let Ok(tokens) = source.parse() {
        visit(tokens, &mut insertions);
    }
    insertions.sort_by_key(|&(at, _)| at);
    let mut probed = source.to_owned();
    for (at, text) in insertions.iter().rev() {
        probed.insert_str(*at, text);
    }
    probed
}

fn visit(stream: TokenStream, insertions: &mut Insertions) {
    let tokens: Vec<TokenTree> = stream.into_iter().collect();
    // Code that runs while compiling cannot call a probe.
    let mut constant = false;
    for (position, token) in tokens.iter().enumerate() {
        let before = &tokens[..position];
        match token {
            TokenTree::Ident(word) if word == "const" || word == "static" => {
                constant |= !before.last().is_some_and(|token| is_one_of(token, "'*<,"));
            }
            TokenTree::Group(group) if constant => constant = group.delimiter() != Delimiter::Brace,
            TokenTree::Group(group) => {
                if let Some((probe, start)) = index_in(group, before) {
                    let (line, at) = (start.start().line, start.byte_range().end);
                    insertions.push((at, format!("::harness::probe::{probe}(({line}, {at}), ")));
                    insertions.push((group.span_close().byte_range().start, ")".into()));
                }
                visit(group.stream(), insertions);
            }
            _ => constant &= !is_one_of(token, ";"),
        }
    }
}

/// If the group ends with an index: the probe for it, and the token after which it starts.
fn index_in(group: &Group, before: &[TokenTree]) -> Option<(&'static str, Span)> {
    match (group.delimiter(), before) {
        _ if group.stream().is_empty() => None,
        (Delimiter::Bracket, _) if ends_with_a_value(before) => Some(("cell", group.span_open())),
        (Delimiter::Parenthesis, [.., dot, TokenTree::Ident(method)]) if is_one_of(dot, ".") => {
            let cells = CELL_METHODS.iter().map(|method| ("cell", method));
            let views = VIEW_METHODS.iter().map(|method| ("view", method));
            let (probe, &(_, skipped)) =
                cells.chain(views).find(|(_, (name, _))| method == name)?;
            let commas = group.stream().into_iter().filter(|token| is_one_of(token, ","));
            let mut starts =
                [group.span_open()].into_iter().chain(commas.map(|comma| comma.span()));
            Some((probe, starts.nth(skipped)?))
        }
        _ => None,
    }
}

pub fn ends_with_a_value(tokens: &[TokenTree]) -> bool {
    match tokens {
        // A lifetime or an attribute.
        [.., mark, _] if is_one_of(mark, "'#") => false,
        [.., TokenTree::Ident(word)] => !KEYWORDS.iter().any(|keyword| word == keyword),
        [.., TokenTree::Group(group)] => group.delimiter() != Delimiter::Brace,
        [.., TokenTree::Literal(_)] => true,
        [.., token] => is_one_of(token, "?"),
        [] => false,
    }
}

pub fn is_one_of(token: &TokenTree, marks: &str) -> bool {
    matches!(token, TokenTree::Punct(mark) if marks.contains(mark.as_char()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_index_is_wrapped_where_it_stands() {
        assert_eq!(
            add_probes("é[[r, c]] +\na.index_axis(Axis(0), i[0])"),
            "é[::harness::probe::cell((1, 3), [r, c])] +\na.index_axis(Axis(0),\
             ::harness::probe::view((2, 34),  i[::harness::probe::cell((2, 37), 0)]))"
        );
    }

    #[test]
    fn indices_are_found_in_macros_and_after_calls() {
        for code in ["azip!((a in x) b[i] = a)", "f()[i]", "t.0[i]", "unsafe { *a.uget([r, c]) }"] {
            assert_eq!(add_probes(code).matches("probe::").count(), 1, "{code}");
        }
    }

    #[test]
    fn other_brackets_are_left_alone() {
        for code in [
            "/// a[[r, c]]\n// a[[r, c]]\n#[inline] fn f<'a>(x: &'a [u8], y: &mut [u8]) -> [u8; 2] {}",
            r#"for [r, c] in [[0, 1]] { let [a, b] = vec![1, 2]; println!("a[r]"); return [a]; }"#,
            "const T: [u8; 2] = { let mut t = [0; 2]; t[1] = 1; t }; static U: u8 = T[0];",
            "const fn first(t: [u8; 2]) -> u8 { t[0] }",
            "cell.get()",
            "unbalanced(a[0]",
        ] {
            assert_eq!(add_probes(code), code);
        }
    }
}
