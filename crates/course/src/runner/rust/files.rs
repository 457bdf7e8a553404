//! Reads the files that a port is made of, and finds out from their tokens what the build needs.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::probes::is_one_of;

/// A file of Rust, with its modules and the files that those include.
#[derive(Hash, PartialEq)]
pub struct Files {
    main: String,
    /// By their paths from the main file's folder, so that moving that folder changes nothing.
    others: BTreeMap<PathBuf, Vec<u8>>,
}

impl Files {
    pub fn read(main: &str, folder: Option<&Path>) -> Files {
        let mut files = Files { main: main.into(), others: BTreeMap::new() };
        let Some(folder) = folder else { return files };
        let mut waiting = mentioned_files(tokens(main), &[PathBuf::new()]);
        let mut seen = Vec::new();
        while let Some(path) = waiting.pop() {
            let Ok(real) = folder.join(&path).canonicalize() else { continue };
            if seen.contains(&real) || !real.is_file() {
                continue;
            }
            let Ok(bytes) = fs::read(&real) else { continue };
            // Where rustc looks depends on how it came to the file. A file too many does no harm.
            let folders = [path.with_file_name(""), path.with_extension("")];
            waiting.extend(mentioned_files(tokens(str::from_utf8(&bytes).unwrap_or("")), &folders));
            files.others.insert(path, bytes);
            seen.push(real);
        }
        files
    }

    fn tokens(&self) -> impl Iterator<Item = Vec<TokenTree>> {
        let others = self.others.values().filter_map(|bytes| str::from_utf8(bytes).ok());
        [self.main.as_str()].into_iter().chain(others).map(tokens)
    }

    pub fn use_rayon(&self) -> bool {
        self.tokens().any(|tokens| mention_rayon(&tokens))
    }

    /// The pattern before the colon of each parameter, without `mut`. It is empty if no file has
    /// the function, as when a macro writes it.
    pub fn parameters(&self, function: &str) -> Vec<String> {
        let list = self.tokens().find_map(|tokens| parameter_list(&tokens, function));
        let name = |three: &[TokenTree]| match three {
            [TokenTree::Punct(_), ..] => None,
            [pattern, colon, next] if is_one_of(colon, ":") && !is_one_of(next, ":") => {
                Some(pattern.to_string().trim_start_matches("r#").to_owned())
            }
            _ => None,
        };
        list.unwrap_or_default().windows(3).filter_map(name).collect()
    }
}

/// Text with unbalanced brackets has none. The compiler will explain that.
fn tokens(text: &str) -> Vec<TokenTree> {
    text.parse::<TokenStream>().map(Vec::from_iter).unwrap_or_default()
}

fn inside(token: &TokenTree) -> Vec<TokenTree> {
    match token {
        TokenTree::Group(group) => Vec::from_iter(group.stream()),
        _ => Vec::new(),
    }
}

/// Every path that a `mod`, a `#[path]` or an `include!` may stand for, from any of the `folders`.
fn mentioned_files(tokens: Vec<TokenTree>, folders: &[PathBuf]) -> Vec<PathBuf> {
    let within = |name: &str| Vec::from_iter(folders.iter().map(|folder| folder.join(name)));
    let quoted = |token: &TokenTree| {
        within(token.to_string().trim_start_matches('r').trim_matches(['#', '"']))
    };
    let mut paths = Vec::new();
    for position in 0..tokens.len() {
        match &tokens[position..] {
            [TokenTree::Ident(word), TokenTree::Ident(name), body, ..] if word == "mod" => {
                let name = name.to_string().replace("r#", "");
                paths.extend(within(&format!("{name}.rs")));
                paths.extend(within(&format!("{name}/mod.rs")));
                paths.extend(mentioned_files(inside(body), &within(&name)));
            }
            [TokenTree::Ident(word), _, file @ TokenTree::Literal(_), ..] if word == "path" => {
                paths.extend(quoted(file));
            }
            [TokenTree::Ident(word), _, list, ..] if word.to_string().starts_with("include") => {
                paths.extend(inside(list).iter().flat_map(quoted));
            }
            rest => paths.extend(mentioned_files(inside(&rest[0]), folders)),
        }
    }
    paths
}

fn mention_rayon(tokens: &[TokenTree]) -> bool {
    let is_mention = |position: usize| {
        let [TokenTree::Ident(word), after @ ..] = &tokens[position..] else { return false };
        let word = word.to_string();
        let is_call = match after {
            [TokenTree::Group(group), ..] => group.delimiter() == Delimiter::Parenthesis,
            [mark, TokenTree::Group(_), ..] => is_one_of(mark, "!"),
            _ => false,
        };
        let is_path = matches!(after, [one, two, ..] if is_one_of(one, ":") && is_one_of(two, ":"));
        let is_parallel = word.starts_with("par_") || word == "into_par_iter";
        word == "rayon" || (word == "parallel" && is_path) || (is_parallel && is_call)
    };
    (0..tokens.len()).any(is_mention) || tokens.iter().any(|token| mention_rayon(&inside(token)))
}

fn parameter_list(tokens: &[TokenTree], function: &str) -> Option<Vec<TokenTree>> {
    let start = tokens.windows(2).position(|pair| {
        matches!(pair, [TokenTree::Ident(word), TokenTree::Ident(name)] if word == "fn" && name == function)
    })?;
    tokens[start..].iter().find(|token| matches!(token, TokenTree::Group(_))).map(inside)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parameters_are_named_by_their_patterns() {
        let code = "// fn f(old: u8)\nfn f<'a>(mut x: ndarray::ArrayView<'a, f64, Ix2>, (a, b): (u8, u8), y:&[u8]) {}";
        assert_eq!(Files::read(code, None).parameters("f"), ["x", "(a , b)", "y"]);
    }

    #[test]
    fn only_code_that_uses_rayon_waits_for_it() {
        let uses_rayon = |code| Files::read(code, None).use_rayon();
        assert!(uses_rayon("fn f() { x.par_mapv_inplace(g) }"));
        assert!(uses_rayon("fn f() { par_azip!((x in x) g(x)) }"));
        assert!(uses_rayon("use ndarray::parallel::prelude::*;"));
        assert!(!uses_rayon("// rayon\nfn f(parallel: bool, par_value: u8) { par_value != 1 }"));
    }
}
