//! The shipped scenarios.

/// All but the tutorial, which is no contest.
pub fn names() -> Vec<String> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/data/scenarios");
    let files = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> = files
        .filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".SCN")?.into()))
        .filter(|name| name != "TUTORIAL")
        .collect();
    names.sort();
    names
}
