//! One finding of a report, and the statements that it is made of.

use veclife_mistakes::model::Kind;

/// One thing that a program does wrong.
pub struct Statement {
    pub what: String,
    pub cause: &'static str,
    pub cure: &'static str,
}

pub fn statement(what: impl Into<String>, cause: &'static str, cure: &'static str) -> Statement {
    Statement { what: what.into(), cause, cure }
}

pub struct Finding {
    pub kind: Kind,
    pub detail: String,
    pub picture: Vec<String>,
    pub cause: String,
    pub cure: String,
}

impl Finding {
    pub fn new(kind: Kind, statements: Vec<Statement>, picture: Vec<String>) -> Finding {
        let joined = |part: fn(&Statement) -> &str| {
            let mut sentences: Vec<&str> = statements.iter().map(part).collect();
            sentences.dedup();
            sentences.join(" ")
        };
        let (cause, cure) = (joined(|said| said.cause), joined(|said| said.cure));
        Finding { kind, detail: joined(|said| &said.what), picture, cause, cure }
    }

    /// It is empty for a fact whose cause is not known.
    pub fn advice(&self) -> Vec<String> {
        let parts = [("Cause", &self.cause), ("Cure", &self.cure)].into_iter();
        parts
            .filter(|(_, text)| !text.is_empty())
            .map(|(name, text)| format!("{name}: {text}"))
            .collect()
    }
}
