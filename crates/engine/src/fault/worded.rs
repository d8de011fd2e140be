//! Declares an enum together with the English of each variant.

/// One variant's English, in which `{name}` stands for a field.
pub struct Wording {
    pub(super) variant: &'static str,
    pub english: &'static str,
}

impl Wording {
    /// The variant's name in JSON.
    pub fn code(&self) -> String {
        let mut code = String::new();
        for letter in self.variant.chars() {
            if letter.is_ascii_uppercase() && !code.is_empty() {
                code.push('_');
            }
            code.push(letter.to_ascii_lowercase());
        }
        code
    }
}

/// From lines of `Variant { field: Type } => "English with its {field}"`, makes the enum, its `Display` and the list of
/// its wordings. A text that leaves a field out does not compile.
macro_rules! worded {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident {
            $($(#[$doc:meta])* $variant:ident $({ $($field:ident: $kind:ty),+ })? => $english:literal,)+
        }
    ) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, ts_rs::TS, schemars::JsonSchema)]
        #[serde(rename_all = "snake_case")]
        $(#[$attribute])*
        pub enum $name {
            $($(#[$doc])* $variant $({ $($field: $kind),+ })?,)+
        }

        impl $name {
            pub const WORDINGS: &[$crate::fault::Wording] =
                &[$($crate::fault::Wording { variant: stringify!($variant), english: $english },)+];
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                match self {
                    $(Self::$variant $({ $($field),+ })? => write!(f, $english $($(, $field = $field)+)?),)+
                }
            }
        }
    };
}
