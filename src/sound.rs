//! Sound effects as short tunes that never hold up play.
