//! Enums whose variants have names that people type. The names need no argument parser.

use crate::wording::quoted;

pub trait Named: Copy + 'static {
    /// Every variant, in the order in which they are listed to people.
    const VARIANTS: &[Self];
    /// What one of them is called in a message, such as "a method".
    const WHAT: &str;

    /// The name, then any other accepted spellings.
    fn spellings(self) -> &'static [&'static str];

    /// The variant's doc comment, which is one line.
    fn summary(self) -> &'static str;

    fn name(self) -> &'static str {
        self.spellings()[0]
    }

    /// The variant that `text` spells, in any letter case. The error lists the names.
    fn parse(text: &str) -> Result<Self, String> {
        let spells = |it: &Self| it.spellings().iter().any(|s| s.eq_ignore_ascii_case(text));
        Self::VARIANTS.iter().copied().find(spells).ok_or_else(|| {
            let names: Vec<&str> = Self::VARIANTS.iter().map(|variant| variant.name()).collect();
            format!("{} is not {}: expected {}", quoted(text), Self::WHAT, names.join(", "))
        })
    }
}

/// Declares an enum with `Named`, `Display` and, for the command, clap's `ValueEnum`.
/// With `or Error::Variant` it has `FromStr` too.
#[macro_export]
macro_rules! named_enum {
    (
        $(#[$attribute:meta])*
        pub enum $enum:ident as $what:literal $(or $error:ident::$invalid:ident)? {$(
            #[doc = $summary:literal]
            $(#[$marker:ident])?
            $variant:ident => $($spelling:literal)|+,
        )+}
    ) => {
        $(#[$attribute])*
        pub enum $enum {$(
            #[doc = $summary]
            $(#[$marker])?
            $variant,
        )+}

        impl $crate::named::Named for $enum {
            const VARIANTS: &[Self] = &[$(Self::$variant),+];
            const WHAT: &str = $what;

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

        $(
            /// Reads a name in any letter case. The error lists the names.
            impl ::std::str::FromStr for $enum {
                type Err = $error;

                fn from_str(name: &str) -> Result<Self, $error> {
                    $crate::named::Named::parse(name).map_err($error::$invalid)
                }
            }
        )?

        $crate::value_enum!($enum);
    };
}
pub use named_enum;

#[cfg(feature = "cli")]
#[doc(hidden)]
#[macro_export]
macro_rules! value_enum {
    ($enum:ident) => {
        impl $crate::clap::ValueEnum for $enum {
            fn value_variants<'a>() -> &'a [Self] {
                <Self as $crate::named::Named>::VARIANTS
            }

            fn to_possible_value(&self) -> Option<$crate::clap::builder::PossibleValue> {
                use $crate::named::Named;
                let value = $crate::clap::builder::PossibleValue::new(self.name());
                Some(value.aliases(&self.spellings()[1..]).help(self.summary()))
            }
        }
    };
}

#[cfg(not(feature = "cli"))]
#[doc(hidden)]
#[macro_export]
macro_rules! value_enum {
    ($enum:ident) => {};
}
