//! Seeded random maps.
