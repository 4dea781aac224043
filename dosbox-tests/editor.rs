//! The editor, worked with real keys and clicks.
