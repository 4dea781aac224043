//! Sets of named numbers that a data file supplies, so that a rule can be tuned without rebuilding.

/// Declares an enum with a variant for each number: its name in the file, its least and its most.
macro_rules! tunables {
    ($set:ident: $($tunable:ident $name:literal $least:literal $most:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(dead_code, reason = "some are only reached by their offset from another")]
        pub enum $set {
            $($tunable,)*
        }

        impl $set {
            pub const COUNT: usize = [$($name),*].len();
            pub const NAMES: [&str; Self::COUNT] = [$($name),*];
            pub const LIMITS: [(u8, u8); Self::COUNT] = [$(($least, $most)),*];
        }
    };
}
pub(crate) use tunables;
