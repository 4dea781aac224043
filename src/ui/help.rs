//! The help pages.

use super::shell::{Flow, Shell};

pub fn show(_: &mut Shell) -> Flow {
    Ok(())
}
