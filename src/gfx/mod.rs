//! Canvas, sprites and text. Knows no rules.
