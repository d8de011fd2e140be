//! Declares an enum together with the English of each variant.

use ts_rs::Config;

/// A field's name, and what gives the TypeScript name of its type.
type Field = (&'static str, fn(&Config) -> String);

/// One variant's English, in which `{name}` stands for a field.
pub struct Wording {
    pub(super) variant: &'static str,
    pub(super) fields: &'static [Field],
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

    pub(super) fn typescript(&self, tag: &str, config: &Config) -> String {
        let fields: String = self.fields.iter().map(|(name, kind)| format!(" {name}: {},", kind(config))).collect();
        let comma = if fields.is_empty() { "" } else { "," };
        format!(r#"{{ "{tag}": "{}"{comma}{fields} }}"#, self.code())
    }
}

/// From lines of `Variant { field: Type } => "English with its {field}"`, makes the enum, its `Display` and the list of
/// its wordings. A text that leaves a field out does not compile.
macro_rules! worded {
    (
        $(#[doc = $about:literal])?
        #[serde(tag = $tag:literal)]
        pub enum $name:ident {
            $($(#[$doc:meta])* $variant:ident $({ $($field:ident: $kind:ty),+ })? => $english:literal,)+
        }
    ) => {
        $(#[doc = $about])?
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(rename_all = "snake_case", tag = $tag)]
        pub enum $name {
            $($(#[$doc])* $variant $({ $($field: $kind),+ })?,)+
        }

        impl $name {
            pub const WORDINGS: &[$crate::fault::Wording] = &[$($crate::fault::Wording {
                variant: stringify!($variant),
                fields: &[$($((stringify!($field), <$kind as ts_rs::TS>::name)),+)?],
                english: $english,
            },)+];
        }

        // For hundreds of variants the derive makes functions of over a megabyte, which take minutes to optimise.
        impl ts_rs::TS for $name {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;

            $(fn docs() -> Option<String> {
                Some(format!("/**\n *{}\n */\n", $about))
            })?

            fn name(_: &ts_rs::Config) -> String {
                stringify!($name).into()
            }

            fn inline(config: &ts_rs::Config) -> String {
                Vec::from_iter(Self::WORDINGS.iter().map(|wording| wording.typescript($tag, config))).join(" | ")
            }

            fn decl(config: &ts_rs::Config) -> String {
                format!("type {} = {};", stringify!($name), Self::inline(config))
            }

            fn visit_dependencies(visitor: &mut impl ts_rs::TypeVisitor) {
                $($($(visitor.visit::<$kind>();)+)?)+
            }

            fn output_path() -> Option<std::path::PathBuf> {
                Some(concat!(stringify!($name), ".ts").into())
            }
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
