//! Enums whose variants have names that people type. The names need no argument parser.

use crate::Error;
use crate::wording::quoted;

pub trait Named: Copy + 'static {
    /// Every variant, in the order in which they are listed to people.
    const VARIANTS: &[Self];

    /// The name, then any other accepted spellings.
    fn spellings(self) -> &'static [&'static str];

    /// The variant's doc comment, which is one line.
    fn summary(self) -> &'static str;

    fn name(self) -> &'static str {
        self.spellings()[0]
    }
}

/// The variant that `text` spells, in any letter case.
pub fn parse<T: Named>(text: &str, what: &str) -> Result<T, Error> {
    let spells = |variant: &T| variant.spellings().iter().any(|s| s.eq_ignore_ascii_case(text));
    T::VARIANTS.iter().copied().find(spells).ok_or_else(|| {
        let names: Vec<&str> = T::VARIANTS.iter().map(|variant| variant.name()).collect();
        Error::Invalid(format!("{} is not {what}: expected {}", quoted(text), names.join(", ")))
    })
}

/// Declares an enum with `Named`, `Display`, `FromStr` and, for the command, clap's `ValueEnum`.
macro_rules! named_enum {
    (
        $(#[$attribute:meta])*
        pub enum $enum:ident as $what:literal {$(
            #[doc = $summary:literal]
            $(#[$marker:ident])?
            $variant:ident $(= $number:literal)? => $($spelling:literal)|+,
        )+}
    ) => {
        $(#[$attribute])*
        pub enum $enum {$(
            #[doc = $summary]
            $(#[$marker])?
            $variant $(= $number)?,
        )+}

        impl $crate::named::Named for $enum {
            const VARIANTS: &[Self] = &[$(Self::$variant),+];

            fn spellings(self) -> &'static [&'static str] {
                match self { $(Self::$variant => &[$($spelling),+],)+ }
            }

            fn summary(self) -> &'static str {
                match self { $(Self::$variant => $summary.trim(),)+ }
            }
        }

        /// Writes the name that `parse` reads.
        impl ::std::fmt::Display for $enum {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad($crate::named::Named::name(*self))
            }
        }

        /// Reads a name in any letter case. The error lists the names.
        impl ::std::str::FromStr for $enum {
            type Err = $crate::Error;

            fn from_str(text: &str) -> Result<Self, $crate::Error> {
                $crate::named::parse(text, $what)
            }
        }

        #[cfg(feature = "cli")]
        impl ::clap::ValueEnum for $enum {
            fn value_variants<'a>() -> &'a [Self] {
                <Self as $crate::named::Named>::VARIANTS
            }

            fn to_possible_value(&self) -> Option<::clap::builder::PossibleValue> {
                use $crate::named::Named;
                let value = ::clap::builder::PossibleValue::new(self.name());
                Some(value.aliases(&self.spellings()[1..]).help(self.summary()))
            }
        }
    };
}
pub(crate) use named_enum;
