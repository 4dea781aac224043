//! The screens, played with scripted input.
