//! The game on screen, played with real keys and clicks.
