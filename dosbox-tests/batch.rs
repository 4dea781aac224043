//! Games with no screen: orders, switches and files.
